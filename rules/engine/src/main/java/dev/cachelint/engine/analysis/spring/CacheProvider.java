package dev.cachelint.engine.analysis.spring;

/** The values of {@code spring.cache.type} whose TTL a configuration file can set. */
public enum CacheProvider {
    REDIS,
    CAFFEINE;

    /** Spring Boot looks only at letters and digits, so a properties file may keep its quotes. */
    boolean isNamed(String text) {
        return name().equalsIgnoreCase(text.replaceAll("[^\\p{L}\\d]", ""));
    }
}
