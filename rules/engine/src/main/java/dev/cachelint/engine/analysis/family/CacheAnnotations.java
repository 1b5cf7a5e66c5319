package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The methods that fill Spring's named caches through annotations. */
public record CacheAnnotations(Resolver resolver) {
    /** A method under {@code @Cacheable} loads on a miss; one under {@code @CachePut} only writes. */
    public record Use(String cache, Method method, boolean loads) {}

    public Stream<Use> uses() {
        return TypeGroup.NAMED_CACHE.simpleNames().stream()
                .flatMap(word -> uses(word, TypeGroup.LOADING_CACHE_METHOD.has(word)));
    }

    private Stream<Use> uses(String word, boolean loads) {
        return methodsOfFilesWith(word)
                .flatMap(method -> method.declaration().modifiers().annotation(word).stream()
                        .flatMap(annotation -> cacheNames(annotation, method).stream())
                        .map(cache -> new Use(cache, method, loads)));
    }

    /** Whether code asks the manager for the cache, and so may put in it what it likes. */
    public boolean isOpened(String cache) {
        return Term.CACHE_OPENING.words().stream()
                .anyMatch(word -> methodsOfFilesWith(word)
                        .filter(method -> method.mentions(word))
                        .flatMap(method -> resolver.trace(method).calls().stream())
                        .anyMatch(call -> call.name().equals(word)
                                && text(call.argument(0)).equals(cache)));
    }

    private Stream<Method> methodsOfFilesWith(String word) {
        Program program = resolver.program();
        return program.filesMentioning(word).stream()
                .flatMap(file -> program.typesIn(file).stream())
                .flatMap(type -> type.code().stream());
    }

    private List<String> cacheNames(Annotation annotation, Method method) {
        SourceType owner = method.owner();
        return Stream.concat(
                        Stream.of(annotation),
                        TypeGroup.CACHE_DEFAULTS.on(owner.declaration().modifiers()).stream())
                .map(each ->
                        each.values().getOrDefault("cacheNames", each.values().get("value")))
                .filter(Objects::nonNull)
                .limit(1)
                .flatMap(names -> names instanceof Expr.NewArray array ? array.elements().stream() : Stream.of(names))
                .map(name -> text(resolver.trace(Method.evaluating(owner, method.name(), TypeRef.INFERRED, name))
                        .result()))
                .toList();
    }

    /** A cache's name, or nothing where it is no constant. */
    public String text(Value value) {
        return resolver.core(value) instanceof Value.Constant constant && constant.value() instanceof String text
                ? text
                : "";
    }
}
