package dev.cachelint.engine.knowledge;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The lists of {@code properties.names}. */
public enum KnownProperty {
    CACHE_TYPE,
    REDIS_TTL,
    CAFFEINE_SPEC,
    JETCACHE_REMOTE_TTL,
    JETCACHE_LOCAL_TTL,
    GUARDED_CACHE,
    GUARD_ENABLED,
    REDIS_SETTING,
    EARLIER_PROVIDER,
    SETTINGS_ELSEWHERE,
    APPLICATION_NAME;

    private static final Map<String, Set<String>> LISTS = DataFile.lists("properties.names");

    public List<String> names() {
        return Objects.requireNonNull(LISTS.get(name()), name()).stream()
                .sorted()
                .toList();
    }
}
