package dev.cachelint.boot.settings;

import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.NestedConfigurationProperty;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The starter's settings.
 *
 * @param enabled Whether to guard the named caches.
 * @param caches The caches to guard, by name. Put a name that has a colon or a dot in square brackets.
 * @param defaults Settings for every guarded cache. Their limit is shared by all caches that set none.
 */
@ConfigurationProperties(prefix = CacheLintProperties.PREFIX, ignoreUnknownFields = false)
public record CacheLintProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue Map<String, CacheSettings> caches,
        @DefaultValue @NestedConfigurationProperty CacheSettings defaults) {
    public static final String PREFIX = "cache-lint";
}
