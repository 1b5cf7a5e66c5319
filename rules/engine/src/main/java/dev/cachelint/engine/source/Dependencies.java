package dev.cachelint.engine.source;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a module is known to have, and to lack. A fix that needs something which it lacks is no fix, and one that needs
 * something in neither set is for review.
 */
public record Dependencies(Set<Feature> features, Set<Feature> lacking) {
    public static final Dependencies UNKNOWN = new Dependencies(Set.of());

    /** {@code docs/settings.md} says what each stands for. */
    public enum Feature {
        RUNTIME,
        JEDIS_SET_PARAMS,
        JEDIS_4,
        SPRING_SET_DURATION,
        SPRING_EXPIRE_DURATION,
        SPRING_TTL_FUNCTION
    }

    public Dependencies(Set<Feature> features) {
        this(features, Set.of());
    }

    public Dependencies and(Dependencies other) {
        return new Dependencies(union(features, other.features), union(lacking, other.lacking));
    }

    private static Set<Feature> union(Set<Feature> one, Set<Feature> other) {
        return Stream.concat(one.stream(), other.stream()).collect(Collectors.toUnmodifiableSet());
    }

    /** By its name in the settings, such as {@code jedis-set-params}. */
    public boolean has(String feature) {
        return holds(features, feature);
    }

    public boolean lacks(String feature) {
        return !has(feature) && holds(lacking, feature);
    }

    private static boolean holds(Set<Feature> features, String name) {
        return features.stream().anyMatch(known -> known.name().equalsIgnoreCase(name.replace('-', '_')));
    }
}
