package dev.cachelint.guard;

import io.github.resilience4j.circuitbreaker.CircuitBreaker;

/** A live view of one cache in this process. Counts run from its start. */
public final class CacheStats {
    private final Counters counters;
    private final LoadLimit<?, ?> limit;
    private final Refresher<?> refresher;
    private final Outbox<?> outbox;
    private final RedisLink link;

    CacheStats(Counters counters, LoadLimit<?, ?> limit, Refresher<?> refresher, Outbox<?> outbox, RedisLink link) {
        this.counters = counters;
        this.limit = limit;
        this.refresher = refresher;
        this.outbox = outbox;
        this.link = link;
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

    /** Counts the {@link #loads} that threw. */
    public long failedLoads() {
        return counters.failedLoads.sum();
    }

    /** Counts reads that got a stale answer. */
    public long staleServes() {
        return counters.staleServes.sum();
    }

    /** Counts loads that the bulkhead or the breaker refused, and waits that timed out. */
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
        return limit.running();
    }

    /** Returns how many refreshes are waiting for a thread. */
    public int queuedRefreshes() {
        return refresher.queued();
    }

    /** Returns how many invalidations have yet to reach Redis. */
    public int pendingInvalidations() {
        return outbox.size();
    }

    /** Returns false while the cache goes on without Redis. */
    public boolean isRedisUp() {
        return link.isUp();
    }

    /** Returns the state of the breaker before the loader. */
    public CircuitBreaker.State breakerState() {
        return limit.breakerState();
    }
}
