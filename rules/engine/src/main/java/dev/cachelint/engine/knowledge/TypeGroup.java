package dev.cachelint.engine.knowledge;

import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Modifiers;
import java.util.List;
import java.util.Optional;

/** The groups of {@code types.facts} that analyses ask about. */
public enum TypeGroup {
    INT,
    LONG,
    FRACTION,
    NUMBER,
    BOOLEAN,
    VOID,
    TEXT,
    STRING,
    CONCURRENT_UNIT,
    OBJECT,
    TEXT_BUILDER,
    LOCALE,
    FUNCTION,
    DURATION,
    TIME_UNIT,
    INSTANT,
    DATE,
    SEEDABLE,
    EXPIRATION,
    SET_OPTIONS,
    CONTAINER,
    COLLECTION,
    LIVE_STATE,
    PLAIN_TEXT_HELPER,
    GETTERS,
    SETTERS,
    COMPONENT,
    INJECTED_SETTING,
    BOUND_SETTINGS,
    BEAN_FACTORY,
    ENDPOINT,
    SCHEDULED,
    TRANSACTIONAL,
    NAMED_CACHE,

    EXPIRY_LISTENER,
    KEYSPACE_SUBSCRIBER,
    CACHE_MANAGER,
    CACHE_WRITER,
    SPREADING_WRITER,
    RETENTION,
    GENERATED,
    DURATION_UNIT,
    APPLICATION,
    OVERRIDE,
    PLAIN_MARKER,
    CACHING_SWITCH,
    CACHEABLE,
    CACHE_DEFAULTS,
    CACHE_OPERATIONS,
    ANY_CACHE_MANAGER,
    MANAGER_BUILDER,
    REDIS_CACHE_DEFAULTS,
    CACHE_CUSTOMIZER,
    SPRING_REDIS,
    SETTINGS_IMPORT,
    CONDITION,
    JETCACHE_SWITCH,
    JETCACHE_CACHED,
    JETCACHE_SETUP,
    JVM_LOCK,
    THREAD,
    ANY_EXCEPTION,
    NOT_THE_HOLDER,
    IMPLICIT;

    /** By canonical name, or by simple name where the package is not known. */
    public boolean has(String type) {
        return LibraryFacts.BUILT_IN.isIn(name(), type);
    }

    public List<String> simpleNames() {
        return LibraryFacts.BUILT_IN.members(name()).stream()
                .map(LibraryFacts::simpleName)
                .toList();
    }

    /** The first annotation of this group. */
    public Optional<Annotation> on(Modifiers modifiers) {
        for (Annotation annotation : modifiers.annotations()) {
            if (has(annotation.simpleName())) {
                return Optional.of(annotation);
            }
        }
        return Optional.empty();
    }

    public boolean isOn(Modifiers modifiers) {
        return on(modifiers).isPresent();
    }
}
