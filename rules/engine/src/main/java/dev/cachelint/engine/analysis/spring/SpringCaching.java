package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Applications;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.TypeRef;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Spring's cache abstraction, as one module and the modules that may run with it set it up. */
public final class SpringCaching {
    private final Resolver resolver;
    private final Applications applications;
    private final Path module;

    public SpringCaching(Resolver resolver, Path module) {
        this.resolver = resolver;
        this.applications = resolver.applications();
        this.module = module;
    }

    public List<ConfiguredValue> values(KnownProperty property) {
        return property.names().stream()
                .flatMap(name -> applications.valuesFor(module, name).stream())
                .toList();
    }

    public List<SourceFile> filesMentioning(Collection<String> words) {
        return words.stream()
                .flatMap(word -> resolver.program().filesMentioning(word).stream())
                .distinct()
                .filter(file -> applications.mayRunTogether(module, applications.moduleOf(file)))
                .toList();
    }

    private Stream<SourceType> typesMentioning(TypeGroup group) {
        return filesMentioning(group.simpleNames()).stream().flatMap(file -> resolver.program().typesIn(file).stream());
    }

    /** Whether some class has an annotation of the group. */
    public boolean has(TypeGroup annotations) {
        return typesMentioning(annotations)
                .anyMatch(type -> annotations.isOn(type.declaration().modifiers()));
    }

    /** The beans that take the place of the manager which Spring Boot would make. */
    public List<Method> managers() {
        return beansOf(TypeGroup.ANY_CACHE_MANAGER);
    }

    public List<Method> beansOf(TypeGroup group) {
        return typesMentioning(group)
                .flatMap(type -> type.code().stream())
                .filter(method -> method.hasBody()
                        && !method.declaration().modifiers().annotations().isEmpty()
                        && isOf(method.returnType(), group))
                .toList();
    }

    public boolean hasClassOf(TypeGroup group) {
        return typesMentioning(group).anyMatch(type -> isOf(type, group));
    }

    private boolean isOf(Type type, TypeGroup group) {
        return resolver.program().lineage(type).stream().anyMatch(ancestor -> ancestor.is(group));
    }

    public boolean hasOwnManager() {
        return !managers().isEmpty() || hasClassOf(TypeGroup.ANY_CACHE_MANAGER);
    }

    /** Whether Spring Boot picks this provider in some profile that a value of the given profile can apply to. */
    public boolean picks(CacheProvider provider, String profile) {
        List<ConfiguredValue> types = values(KnownProperty.CACHE_TYPE).stream()
                .filter(type -> !type.text().equals(Optional.of("")))
                .toList();
        List<ConfiguredValue> applying = profile.isEmpty() ? types : inForce(types, profile);
        if (applying.stream()
                .anyMatch(type -> type.text().filter(provider::isNamed).isPresent())) {
            return true;
        }
        // With no type, Spring Boot takes the first provider that it finds, and it looks for Redis before Caffeine.
        return inForce(types, profile).isEmpty()
                && values(KnownProperty.EARLIER_PROVIDER).isEmpty()
                && usesRedis() == (provider == CacheProvider.REDIS);
    }

    private boolean usesRedis() {
        return !values(KnownProperty.REDIS_SETTING).isEmpty()
                || filesMentioning(TypeGroup.SPRING_REDIS.simpleNames()).stream()
                        .anyMatch(file -> applications.moduleOf(file).equals(module));
    }

    /** Whether settings may come from where this run cannot look: a server, XML, another file or a broken one. */
    public boolean hasUnseenSettings() {
        return !values(KnownProperty.SETTINGS_ELSEWHERE).isEmpty()
                || has(TypeGroup.SETTINGS_IMPORT)
                || !applications.isReadable(module);
    }

    /** Whether the starter guards the Redis cache of this name: in one profile, or with none given in all. */
    public boolean isGuarded(String cache, String profile) {
        return values(KnownProperty.GUARDED_CACHE).stream()
                        .anyMatch(value -> value.name().get(2).equals(cache)
                                && (value.profile().isEmpty() || value.profile().equals(profile)))
                && inForce(values(KnownProperty.GUARD_ENABLED), profile).stream()
                        .noneMatch(each ->
                                each.text().filter("false"::equalsIgnoreCase).isPresent());
    }

    private static List<ConfiguredValue> inForce(List<ConfiguredValue> values, String profile) {
        List<ConfiguredValue> own =
                values.stream().filter(value -> value.profile().equals(profile)).toList();
        return own.isEmpty() && !profile.isEmpty() ? inForce(values, "") : own;
    }

    /** Each cache that an annotation of the group names, on a method, a field or a whole class. */
    public List<CacheMethod> methods(TypeGroup annotations) {
        List<CacheMethod> found = new ArrayList<>();
        typesMentioning(annotations).forEach(type -> {
            Optional<Annotation> onClass = annotations.on(type.declaration().modifiers());
            for (Method method : type.code()) {
                annotations
                        .on(method.declaration().modifiers())
                        .or(() -> onClass.filter(any -> method.isCallable() && !method.isPrivate()))
                        .filter(annotation -> type.resolve(new TypeRef(annotation.name(), List.of()))
                                .is(annotations))
                        .ifPresent(annotation -> cacheNames(annotation, type)
                                .forEach(cache -> found.add(new CacheMethod(method, annotation, cache))));
            }
        });
        return found;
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

    /** A constant text, or nothing. */
    public String text(SourceType scope, Expr written) {
        return text(resolver.trace(Method.evaluating(scope, "value", TypeRef.INFERRED, written))
                .result());
    }

    public String text(Value value) {
        Value core = resolver.core(value);
        if (core instanceof Value.Arithmetic joined && joined.operator() == Operator.PLUS) {
            return text(joined.left()) + text(joined.right());
        }
        return core instanceof Value.Constant constant ? String.valueOf(constant.value()) : "";
    }

    /** Whether a customizer of Spring Boot's manager gives this cache a configuration of its own. */
    public boolean isCustomized(String cache) {
        return typesMentioning(TypeGroup.CACHE_CUSTOMIZER)
                .flatMap(type -> type.code().stream())
                .flatMap(method -> resolver.trace(method).calls().stream())
                .anyMatch(call -> Term.CONFIGURING_ALL_CACHES.has(call.name())
                        || (Term.CONFIGURING_ONE_CACHE.has(call.name())
                                && (text(call.argument(0)).isEmpty()
                                        || text(call.argument(0)).equals(cache))));
    }
}
