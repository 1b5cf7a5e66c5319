package dev.cachelint.engine.analysis.spring;

/** The values of {@code spring.cache.type} whose TTL a configuration file can set. */
public enum CacheProvider {
    REDIS,
    CAFFEINE
}
