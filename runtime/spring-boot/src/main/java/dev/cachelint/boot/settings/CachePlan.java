package dev.cachelint.boot.settings;

import static java.util.Objects.requireNonNullElse;

import dev.cachelint.guard.Codec;
import dev.cachelint.guard.GuardedCacheBuilder;
import dev.cachelint.guard.LoadLimit;
import dev.cachelint.guard.LookAsideCache;
import dev.cachelint.runtime.Ttl;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.cache.support.NullValue;
import org.springframework.core.env.Environment;

/** One cache's settings over the defaults. A value that the guard refuses is reported under its setting's name. */
public final class CachePlan {
    private static final String DEFAULTS = CacheLintProperties.PREFIX + ".defaults";
    private static final int DEFAULT_LIMIT = 8;
    private static final int DEFAULT_LOCAL_SIZE = 10_000;
    private static final double DEFAULT_SPREAD = 0.2;
    private static final Duration DEFAULT_LOCAL_TTL = Duration.ofMinutes(1);
    private static final Duration DEFAULT_RECHECK = Duration.ofMillis(500);

    private final String prefix;
    private final CacheSettings own;
    private final CacheSettings defaults;
    private final LoadLimit limit;

    private CachePlan(String prefix, CacheSettings own, CacheSettings defaults, @Nullable LoadLimit shared) {
        this.prefix = prefix;
        this.own = own;
        this.defaults = defaults;
        limit = shared != null && own.limit() == null && own.limitWait() == null ? shared : newLimit();
    }

    /** Returns the plan of each named cache. */
    public static Map<String, CachePlan> of(CacheLintProperties properties, Environment environment) {
        requireUnits(environment);
        LoadLimit shared = new CachePlan(DEFAULTS, properties.defaults(), properties.defaults(), null).limit;
        Map<String, CachePlan> plans = new LinkedHashMap<>();
        properties.caches().forEach((name, settings) -> {
            String key = name.matches("[\\w-]+") ? "." + name : "[" + name + "]";
            plans.put(
                    name,
                    new CachePlan(
                            CacheLintProperties.PREFIX + ".caches" + key, settings, properties.defaults(), shared));
        });
        return plans;
    }

    /** Returns the start of this cache's settings, such as {@code cache-lint.caches.book}. */
    public String prefix() {
        return prefix;
    }

    public boolean hasOneRedis() {
        return Boolean.TRUE.equals(value(CacheSettings::oneRedis));
    }

    public Duration recheck() {
        use("recheck", CacheSettings::recheck, Ttl::exactly);
        return requireNonNullElse(value(CacheSettings::recheck), DEFAULT_RECHECK);
    }

    public GuardedCacheBuilder<ByteBuffer, Object> builder(String namespace, Codec<Object> codec) {
        var builder = LookAsideCache.builder(namespace, codec).limit(limit).staleFor(Duration.ZERO);
        setTtls(builder);
        use("stale-for", CacheSettings::staleFor, builder::staleFor);
        Ttl usualLocalTtl = Ttl.atMost(DEFAULT_LOCAL_TTL);
        int localSize = requireNonNullElse(value(CacheSettings::localSize), DEFAULT_LOCAL_SIZE);
        use("local-size", CacheSettings::localSize, size -> builder.localTier(size, usualLocalTtl));
        use("local-ttl", CacheSettings::localTtl, ttl -> builder.localTier(localSize, Ttl.atMost(ttl)));
        use("local-bytes", CacheSettings::localBytes, size -> builder.localBytes(size.toBytes()));
        if (Boolean.TRUE.equals(value(CacheSettings::shareValues))) {
            builder.shareValues();
        }
        use("lease", CacheSettings::lease, builder::lease);
        use("max-wait", CacheSettings::maxWait, builder::maxWait);
        use("redis-timeout", CacheSettings::redisTimeout, builder::redisTimeout);
        use("max-pending-invalidations", CacheSettings::maxPendingInvalidations, builder::maxPendingInvalidations);
        use(
                "breaker-slow-call",
                CacheSettings::breakerSlowCall,
                time -> builder.breaker(breaker -> breaker.slowCallDurationThreshold(time)));
        use(
                "breaker-failure-rate",
                CacheSettings::breakerFailureRate,
                rate -> builder.breaker(breaker -> breaker.failureRateThreshold(rate)));
        use(
                "breaker-open-for",
                CacheSettings::breakerOpenFor,
                time -> builder.breaker(breaker -> breaker.waitDurationInOpenState(time)));
        return builder;
    }

    // Boot would read 3600 as milliseconds, where most who write it mean seconds.
    private static void requireUnits(Environment environment) {
        Binder.get(environment)
                .bind(CacheLintProperties.PREFIX, Bindable.mapOf(String.class, String.class))
                .orElse(Map.of())
                .forEach((name, text) -> {
                    if (name.toLowerCase(Locale.ROOT).endsWith("ttl")
                            && text.strip().matches("\\d+")) {
                        throw new InvalidConfigurationPropertyValueException(
                                CacheLintProperties.PREFIX + "." + name, text, "A TTL needs a unit, as in 90s or 1h");
                    }
                });
    }

    private void setTtls(GuardedCacheBuilder<ByteBuffer, Object> builder) {
        Duration longest = value(CacheSettings::ttl);
        if (longest == null) {
            throw new InvalidConfigurationPropertyValueException(
                    prefix + ".ttl", null, "A guarded cache needs a TTL, of its own or in " + DEFAULTS + ".ttl");
        }
        // Each is tried by itself first, so that a refusal names the right one.
        use("spread", CacheSettings::spread, spread -> spread(DEFAULT_LOCAL_TTL));
        use("missing-ttl", CacheSettings::missingTtl, time -> builder.ttl(spread(time)));
        use("ttl", CacheSettings::ttl, time -> builder.ttl(spread(time)));
        Ttl ofValues = spread(longest);
        Ttl ofNulls = spread(requireNonNullElse(value(CacheSettings::missingTtl), longest));
        builder.ttl((key, value) -> value instanceof NullValue ? ofNulls : ofValues);
    }

    private Ttl spread(Duration longest) {
        double spread = requireNonNullElse(value(CacheSettings::spread), DEFAULT_SPREAD);
        return spread == 0 ? Ttl.exactly(longest) : Ttl.atMost(longest, spread);
    }

    private LoadLimit newLimit() {
        use("limit", CacheSettings::limit, LoadLimit::of);
        use("limit-wait", CacheSettings::limitWait, wait -> LoadLimit.of(DEFAULT_LIMIT, wait));
        int loads = requireNonNullElse(value(CacheSettings::limit), DEFAULT_LIMIT);
        Duration wait = value(CacheSettings::limitWait);
        return wait == null ? LoadLimit.of(loads) : LoadLimit.of(loads, wait);
    }

    private <T> @Nullable T value(Function<CacheSettings, @Nullable T> setting) {
        T value = setting.apply(own);
        return value != null ? value : setting.apply(defaults);
    }

    private <T> void use(String name, Function<CacheSettings, @Nullable T> setting, Consumer<T> user) {
        T value = value(setting);
        try {
            if (value != null) {
                user.accept(value);
            }
        } catch (IllegalArgumentException e) {
            String source = setting.apply(own) != null ? prefix : DEFAULTS;
            throw new InvalidConfigurationPropertyValueException(source + "." + name, value, e.getMessage());
        }
    }
}
