package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.index.Vocabulary;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The methods that fill named caches through annotations, in the whole project. */
public record CacheAnnotations(Resolver resolver) {
    /** Each cache that an annotation of the group names, on a method, a field or a whole class. */
    public Stream<CacheMethod> methods(TypeGroup group) {
        return resolver.program().filesMentioning(group).stream()
                .flatMap(file -> resolver.program().codeIn(file).stream())
                .flatMap(method -> annotationsOf(method, group)
                        .flatMap(annotation -> cacheNames(annotation, method.owner()).stream()
                                .map(cache -> new CacheMethod(method, annotation, cache))));
    }

    private static Stream<Annotation> annotationsOf(Method method, TypeGroup group) {
        Modifiers own = method.declaration().modifiers();
        boolean inherits = !group.isOn(own) && method.isCallable() && !method.isPrivate();
        return (inherits ? method.owner().declaration().modifiers() : own)
                .annotations().stream()
                        .filter(annotation -> group.has(annotation.simpleName())
                                && method.owner()
                                        .resolve(new TypeRef(annotation.name(), List.of()))
                                        .is(group));
    }

    private List<String> cacheNames(Annotation annotation, SourceType owner) {
        return Stream.concat(
                        Stream.of(annotation),
                        TypeGroup.CACHE_DEFAULTS.on(owner.declaration().modifiers()).stream())
                .flatMap(each -> Term.CACHE_NAMING.words().stream().map(each.values()::get))
                .filter(Objects::nonNull)
                .findFirst()
                .map(names -> names instanceof Expr.NewArray array ? array.elements() : List.of(names))
                .map(names -> names.stream().map(name -> text(owner, name)).toList())
                .orElse(List.of(""));
    }

    /** Whether code that is not read here may fill the cache: it asks the manager for it, or nests its annotation. */
    public boolean isOpened(String cache) {
        return hasNestedUse()
                || Term.CACHE_OPENING.words().stream()
                        .anyMatch(word -> resolver.program()
                                .methodsMentioning(word)
                                .flatMap(method -> resolver.trace(method).calls().stream())
                                .anyMatch(call -> call.name().equals(word)
                                        && text(call.argument(0)).equals(cache)));
    }

    private boolean hasNestedUse() {
        return resolver.program().filesMentioning(TypeGroup.CACHE_OPERATIONS).stream()
                .flatMap(file -> resolver.program().codeIn(file).stream())
                .flatMap(method -> TypeGroup.CACHE_OPERATIONS
                        .on(method.declaration().modifiers())
                        .stream()
                        .map(group ->
                                Vocabulary.of(group.span().of(method.file().text()))))
                .anyMatch(words -> words.mentionsAny(TypeGroup.NAMED_CACHE.simpleNames()));
    }

    public String text(SourceType scope, Expr written) {
        return text(resolver.trace(Method.evaluating(scope, "value", TypeRef.INFERRED, written))
                .result());
    }

    /** A constant text, or nothing. */
    public String text(Value value) {
        Value core = resolver.core(value);
        if (core instanceof Value.Arithmetic joined && joined.operator() == Operator.PLUS) {
            return text(joined.left()) + text(joined.right());
        }
        return core instanceof Value.Constant constant ? String.valueOf(constant.value()) : "";
    }
}
