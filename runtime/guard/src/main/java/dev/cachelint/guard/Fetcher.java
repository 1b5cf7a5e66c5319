package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.runtime.Backoff;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Gets a row from beyond this process: from Redis, from another node's load, or from the loader. */
final class Fetcher<K, V> {
    private static final Backoff POLLS =
            Backoff.exponential().withDelays(Duration.ofMillis(10), Duration.ofMillis(200));

    private final Settings<K, V> settings;
    private final RedisTier<V> redis;
    private final Outbox<K> outbox;
    private final LoadLimit<K, V> limit;
    private final Counters counters;

    Fetcher(Settings<K, V> settings, RedisTier<V> redis, Outbox<K> outbox, LoadLimit<K, V> limit, Counters counters) {
        this.settings = settings;
        this.redis = redis;
        this.outbox = outbox;
        this.limit = limit;
        this.counters = counters;
    }

    /** Returns a row, which may be stale, or null if another node is still loading it at the deadline. */
    @Nullable
    Row<V> fetch(K key, long deadline) {
        if (outbox.holds(key)) {
            return load(key);
        }
        RedisTier<V>.Entry entry = redis.entry(settings.keys().encode(key));
        Row<V> row = entry.read();
        if (row == null) {
            return claimAndLoad(key, entry, deadline, counters.redisHits::increment);
        }
        counters.redisHits.increment();
        return row;
    }

    /** Returns a fresh row, or null at once if another node is loading it. */
    @Nullable
    Row<V> refresh(K key) {
        if (outbox.holds(key)) {
            return load(key);
        }
        return claimAndLoad(key, redis.entry(settings.keys().encode(key)), System.nanoTime(), () -> {});
    }

    private @Nullable Row<V> claimAndLoad(K key, RedisTier<V>.Entry entry, long deadline, Runnable onHit) {
        for (int attempt = 1; ; attempt++) {
            RedisTier.Claim<V> claim;
            try {
                claim = entry.claim();
            } catch (RedisUnavailableException e) {
                return load(key);
            }
            if (claim instanceof RedisTier.Fresh<V> fresh) {
                onHit.run();
                return fresh.row();
            }
            if (claim instanceof RedisTier.Won<V> won) {
                return loadAndStore(key, entry, won);
            }
            long leaseLeft = ((RedisTier.Busy<V>) claim).leaseLeft().toNanos();
            long timeLeft = deadline - System.nanoTime();
            // A refresh has no time to wait, but may look again at once after an entry that it could not decode.
            if (timeLeft <= 0 && (leaseLeft > 0 || attempt > 1)) {
                return null;
            }
            pause(Math.min(POLLS.delay(attempt).toNanos(), Math.min(leaseLeft, timeLeft)));
        }
    }

    private Row<V> loadAndStore(K key, RedisTier<V>.Entry entry, RedisTier.Won<V> lease) {
        try {
            Row<V> row = load(key);
            try {
                return entry.store(lease, row) ? row : row.notToKeep();
            } catch (RedisUnavailableException e) {
                // Safe to keep here: the log will tell of an invalidation, or show that it cannot.
                entry.release(lease);
                return row;
            }
        } catch (RuntimeException | Error e) {
            entry.release(lease);
            throw e;
        }
    }

    private Row<V> load(K key) {
        return settings.lifetimes().draw(limit.load(key));
    }

    private void pause(long nanos) {
        try {
            NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            throw CacheUnavailableException.interrupted(settings.name());
        }
    }
}
