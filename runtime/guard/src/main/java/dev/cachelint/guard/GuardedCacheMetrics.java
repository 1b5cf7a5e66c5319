package dev.cachelint.guard;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/** Publishes a cache's {@link CacheStats} as {@code cache.guard.*}, tagged with its name. Needs Micrometer. */
public final class GuardedCacheMetrics implements MeterBinder {
    private static final String PREFIX = "cache.guard.";

    private final Supplier<CacheStats> stats;
    private final Tags tags;

    public GuardedCacheMetrics(GuardedCache<?, ?> cache) {
        this(cache.name(), cache::stats);
    }

    /** Publishes the figures of whichever cache is current, under a name of your own. */
    public GuardedCacheMetrics(String name, Supplier<CacheStats> current) {
        stats = current;
        tags = Tags.of("cache", name);
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        counter(registry, "hits", CacheStats::localHits, "tier", "local");
        counter(registry, "hits", CacheStats::redisHits, "tier", "redis");
        counter(registry, "loads", CacheStats::loads);
        counter(registry, "loads.failed", CacheStats::failedLoads);
        FunctionTimer.builder(
                        PREFIX + "load.time",
                        stats,
                        now -> now.get().endedLoads(),
                        now -> now.get().loadTime().toNanos(),
                        TimeUnit.NANOSECONDS)
                .tags(tags)
                .register(registry);
        counter(registry, "stale", CacheStats::staleServes);
        counter(registry, "rejections", CacheStats::rejections);
        counter(registry, "fallbacks", CacheStats::fallbacks);
        counter(registry, "turned.away", CacheStats::turnedAway);
        counter(registry, "undecodable", CacheStats::undecodable);
        counter(registry, "refreshes.skipped", CacheStats::skippedRefreshes);
        gauge(registry, "loads.running", CacheStats::runningLoads);
        gauge(registry, "refreshes.queued", CacheStats::queuedRefreshes);
        gauge(registry, "invalidations.pending", CacheStats::pendingInvalidations);
        gauge(registry, "redis.up", now -> now.isRedisUp() ? 1 : 0);
        for (var state :
                List.of(CircuitBreaker.State.CLOSED, CircuitBreaker.State.OPEN, CircuitBreaker.State.HALF_OPEN)) {
            String name = state.name().toLowerCase(Locale.ROOT);
            gauge(registry, "breaker.state", now -> now.breakerState() == state ? 1 : 0, "state", name);
        }
    }

    private void counter(MeterRegistry registry, String name, ToDoubleFunction<CacheStats> count, String... more) {
        FunctionCounter.builder(PREFIX + name, stats, now -> count.applyAsDouble(now.get()))
                .tags(tags.and(more))
                .register(registry);
    }

    private void gauge(MeterRegistry registry, String name, ToDoubleFunction<CacheStats> value, String... more) {
        Gauge.builder(PREFIX + name, stats, now -> value.applyAsDouble(now.get()))
                .strongReference(true)
                .tags(tags.and(more))
                .register(registry);
    }
}
