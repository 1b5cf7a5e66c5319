package dev.cachelint.guard;

import dev.cachelint.guard.load.Counters;
import dev.cachelint.guard.tiers.Fetcher;
import dev.cachelint.guard.tiers.Tiers;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Duration;

/** A live view of one cache in this process. Counts run from its start. */
public final class CacheStats {
    private final Counters counters;
    private final Tiers<?, ?> tiers;
    private final Fetcher<?, ?> fetcher;

    CacheStats(Tiers<?, ?> tiers, Fetcher<?, ?> fetcher) {
        this.tiers = tiers;
        this.fetcher = fetcher;
        counters = tiers.counters();
    }

    /** Counts reads that the local tier answered, fresh or stale. */
    public long localHits() {
        return counters.localHits.sum();
    }

    /** Counts local misses that Redis answered. Callers that share one fetch count once. */
    public long redisHits() {
        return counters.redisHits.sum();
    }

    /** Counts calls of the loader, refreshes included. */
    public long loads() {
        return counters.loads.sum();
    }

    /** Counts the {@link #loads} that have ended. */
    public long endedLoads() {
        return counters.endedLoads.sum();
    }

    /** Returns the time that the {@link #endedLoads} took together. */
    public Duration loadTime() {
        return Duration.ofNanos(counters.loadNanos.sum());
    }

    /** Counts the {@link #loads} that threw. */
    public long failedLoads() {
        return counters.failedLoads.sum();
    }

    /** Counts reads that got a stale answer. */
    public long staleServes() {
        return counters.staleServes.sum();
    }

    /** Counts loads that the limit or the breaker refused, and waits that timed out. */
    public long rejections() {
        return counters.rejections.sum();
    }

    /** Counts reads that got the fallback. */
    public long fallbacks() {
        return counters.fallbacks.sum();
    }

    /** Counts reads of keys that the membership test ruled out. */
    public long turnedAway() {
        return counters.turnedAway.sum();
    }

    /** Counts reads of Redis entries that could not be decoded. */
    public long undecodable() {
        return counters.undecodable.sum();
    }

    /** Counts refreshes that found the queue full. */
    public long skippedRefreshes() {
        return counters.skippedRefreshes.sum();
    }

    /** Returns how many loads are running now. */
    public int runningLoads() {
        return tiers.gate().running();
    }

    /** Returns how many refreshes are waiting for a thread. */
    public int queuedRefreshes() {
        return fetcher.queuedRefreshes();
    }

    /** Returns how many invalidations have yet to reach Redis. */
    public int pendingInvalidations() {
        return tiers.invalidations().pending();
    }

    /** Returns false while the cache goes on without Redis. */
    public boolean isRedisUp() {
        return tiers.invalidations().isUp();
    }

    /** Returns the state of the breaker before the loader. */
    public CircuitBreaker.State breakerState() {
        return tiers.gate().breakerState();
    }
}
