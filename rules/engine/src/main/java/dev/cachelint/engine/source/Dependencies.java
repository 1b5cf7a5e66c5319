package dev.cachelint.engine.source;

import java.util.Set;

/** What a module is known to have. A fix that needs something which is not known to be there is for review. */
public record Dependencies(Set<Feature> features) {
    public static final Dependencies UNKNOWN = new Dependencies(Set.of());

    /** {@code docs/settings.md} says what each stands for. */
    public enum Feature {
        RUNTIME,
        JEDIS_SET_PARAMS,
        SPRING_SET_DURATION,
        SPRING_TTL_FUNCTION
    }

    /** By its name in the settings, such as {@code jedis-set-params}. */
    public boolean has(String feature) {
        return features.stream().anyMatch(known -> known.name().equalsIgnoreCase(feature.replace('-', '_')));
    }
}
