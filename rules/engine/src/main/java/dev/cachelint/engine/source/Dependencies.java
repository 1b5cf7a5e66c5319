package dev.cachelint.engine.source;

import java.util.Set;

/** What a module is known to have. A fix that needs something which is not known to be there is for review. */
public record Dependencies(Set<Feature> features) {
    public static final Dependencies UNKNOWN = new Dependencies(Set.of());

    public enum Feature {
        /** {@code dev.cachelint:cache-lint-runtime}. */
        RUNTIME,
        /** {@code SetParams}, from Jedis 3.0. */
        JEDIS_SET_PARAMS,
        /** {@code Duration} overloads of {@code set}, and {@code setIfAbsent} with a TTL, from Spring Data Redis 2.1. */
        SPRING_SET_DURATION,
        /** {@code expire(key, Duration)}, from Spring Data Redis 2.3. */
        SPRING_EXPIRE_DURATION,
        /** {@code TtlFunction}, from Spring Data Redis 3.2. */
        SPRING_TTL_FUNCTION
    }

    public boolean has(Feature feature) {
        return features.contains(feature);
    }
}
