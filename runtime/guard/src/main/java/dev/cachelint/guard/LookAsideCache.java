package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.load.Nesting;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.guard.tiers.Answer;
import dev.cachelint.guard.tiers.Fetcher;
import dev.cachelint.guard.tiers.Reservation;
import dev.cachelint.guard.tiers.Tiers;
import dev.cachelint.guard.tiers.Writer;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.RedisPort;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The guard for a framework whose callers load values themselves, and whose keys and values in Redis must stay as they
 * are. A key is the whole Redis key, in a buffer that wraps just it. This serves the Spring Boot starter, and is not API.
 */
public final class LookAsideCache<V> implements AutoCloseable {
    private final Tiers<ByteBuffer, V> tiers;
    private final Fetcher<ByteBuffer, V> fetcher;
    private final Writer<ByteBuffer, V> writer;
    private final CacheStats stats;

    /**
     * Starts a cache.
     *
     * @param headerName see {@link dev.cachelint.guard.redis.PlainKeys}
     * @param recheck after how long a local entry is compared with Redis, where others may have deleted it
     */
    public LookAsideCache(
            GuardedCacheBuilder<ByteBuffer, V> builder,
            RedisPort redis,
            UnaryOperator<byte[]> headerName,
            Duration recheck) {
        tiers = builder.tiersOverPlainKeys(redis, headerName, recheck);
        fetcher = new Fetcher<>(tiers, 1, 1);
        writer = new Writer<>(tiers);
        stats = new CacheStats(tiers, fetcher);
    }

    public static <V> GuardedCacheBuilder<ByteBuffer, V> builder(String namespace, Codec<V> codec) {
        return GuardedCache.builder(namespace, 1, KeyFormat.BYTES, codec);
    }

    /** Returns a value that can be had without waiting, if there is one. */
    public @Nullable V localHit(ByteBuffer key) {
        LocalEntry<V> entry = tiers.local().get(key);
        if (entry == null || !tiers.local().isFresh(entry)) {
            return null;
        }
        tiers.counters().localHits.increment();
        return entry.value();
    }

    /** Returns a value that is not stale, and loads nothing. */
    public @Nullable V getIfFresh(ByteBuffer key) {
        Answer<V> answer = fetcher.ifPresent(key);
        return answer instanceof Answer.Served<V> served && !served.stale()
                ? served.entry().value()
                : null;
    }

    /**
     * See {@link Fetcher#reserve}.
     *
     * @param hasPermit the caller has a load under way, whose permit serves for this one too
     */
    public Reservation<ByteBuffer, V> reserve(ByteBuffer key, boolean alone, boolean hasPermit) {
        Nesting before = Nesting.current();
        if (hasPermit) {
            Nesting.set(new Nesting(before, tiers.gate(), List.of(), new AtomicBoolean()));
        }
        try {
            return fetcher.reserve(key, alone);
        } finally {
            Nesting.set(before);
        }
    }

    /** Encodes a value as it is now, or throws {@link LoadFailedException}. */
    public ValueCoder.Encoded<V> encode(ByteBuffer key, V value) {
        return tiers.values().encode(key, value);
    }

    /** Has the next read of a key ask Redis, if that is up. */
    public void requireRecheck(ByteBuffer key) {
        tiers.local().requireRecheck(key);
    }

    public boolean put(ByteBuffer key, ValueCoder.Encoded<V> value) {
        return writer.putEncoded(key, value);
    }

    public boolean invalidate(List<ByteBuffer> keys) {
        return writer.invalidate(keys);
    }

    public boolean invalidateAll() {
        return writer.invalidateAll();
    }

    /** Deletes those of these keys that {@link #invalidateAll} has voided. Returns false if that has to wait. */
    public boolean deleteVoid(List<byte[]> keys) {
        try {
            if (stats.isRedisUp() && stats.pendingInvalidations() == 0) {
                requireNonNull(tiers.redisIfAny()).deleteVoid(keys);
                return true;
            }
            return false;
        } catch (RedisUnavailableException e) {
            return false;
        }
    }

    /** Reads the log to its end, and returns whether it could. */
    public boolean catchUp() {
        return tiers.invalidations().catchUp();
    }

    /** Returns false only if this node has heard of no invalidation of the key since a {@link System#nanoTime()}. */
    public boolean mayHaveChangedSince(ByteBuffer key, long nanoTime) {
        return tiers.local().mayHaveChangedSince(key, nanoTime);
    }

    public CacheStats stats() {
        return stats;
    }

    /** As {@link GuardedCache#close}, but only once. */
    @Override
    public void close() {
        tiers.local().dropAll();
        tiers.invalidations().close();
    }
}
