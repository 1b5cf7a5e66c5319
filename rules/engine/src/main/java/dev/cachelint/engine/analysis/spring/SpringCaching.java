package dev.cachelint.engine.analysis.spring;

import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.program.Applications;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.ConfiguredValue;
import dev.cachelint.engine.source.SourceFile;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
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

    /** As the module of a method has it. */
    public static SpringCaching around(Method method, Resolver resolver) {
        return new SpringCaching(resolver, resolver.applications().moduleOf(method.file()));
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
                .filter(this::mayRunWith)
                .toList();
    }

    private boolean mayRunWith(SourceFile file) {
        return applications.mayRunTogether(module, applications.moduleOf(file));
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

    /** Each cache that an annotation of the group names here. */
    public List<CacheMethod> methods(TypeGroup group) {
        return new CacheAnnotations(resolver)
                .methods(group)
                .filter(use -> mayRunWith(use.method().file()))
                .toList();
    }

    /** Whether a customizer of Spring Boot's manager gives this cache a configuration of its own. */
    public boolean isCustomized(String cache) {
        return typesMentioning(TypeGroup.CACHE_CUSTOMIZER)
                .flatMap(type -> type.code().stream())
                .flatMap(method -> resolver.trace(method).calls().stream())
                .anyMatch(call -> Term.CONFIGURING_ALL_CACHES.has(call.name())
                        || (Term.CONFIGURING_ONE_CACHE.has(call.name())
                                && List.of("", cache).contains(new CacheAnnotations(resolver).text(call.argument(0)))));
    }
}
