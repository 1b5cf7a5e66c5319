package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.Ttl;
import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a {@link GuardedCache}. Every setting has a default. A count under 1, and a duration that is negative, zero
 * where that is not allowed, or over ten years, throw {@link IllegalArgumentException}.
 */
public final class GuardedCacheBuilder<K, V> {
    // No braces, which would put every key in one Cluster slot, and nothing that SCAN reads as a pattern.
    private static final Pattern NAMESPACE = Pattern.compile("[\\p{L}\\p{N}_.-]+(:[\\p{L}\\p{N}_.-]+)*");

    private final String name;
    private final KeyFormat<K> keys;
    private final Codec<V> codec;
    private CircuitBreakerConfig breaker = LoadLimit.defaultBreaker();
    private Ttl ttl = Ttl.atMost(Duration.ofMinutes(10));
    private @Nullable Duration staleFor;
    private @Nullable Ttl missingTtl;
    private int localSize = 10_000;
    private Ttl localTtl = Ttl.atMost(Duration.ofMinutes(1));
    private Duration lease = Duration.ofSeconds(5);
    private @Nullable Duration maxWait;
    private Duration redisTimeout = Duration.ofMillis(500);
    private boolean directReads;
    private int maxLoads = 8;
    private Duration maxLoadWait = Duration.ofMillis(500);
    private @Nullable Integer refreshThreads;
    private int refreshQueueSize = 1_000;
    private int maxPendingInvalidations = 100_000;
    private Predicate<? super K> mayExist = key -> true;
    private @Nullable Function<? super K, ? extends V> fallback;

    GuardedCacheBuilder(String namespace, int version, KeyFormat<K> keys, Codec<V> codec) {
        if (!NAMESPACE.matcher(requireNonNull(namespace, "namespace")).matches()) {
            throw new IllegalArgumentException("A namespace is words of letters, digits, '_', '.' and '-' with colons"
                    + " between them, such as product:detail, but was \"" + namespace + "\"");
        }
        name = namespace + ":v" + Checks.positive(version, "version");
        this.keys = requireNonNull(keys, "keys");
        this.codec = requireNonNull(codec, "codec");
    }

    /** Sets how long a value is fresh. The default is 8 to 10 minutes. */
    public GuardedCacheBuilder<K, V> ttl(Ttl ttl) {
        this.ttl = Checks.bounded(ttl, "TTL");
        return this;
    }

    /**
     * Sets how long after its TTL a value is still served while it is refreshed. Then it is gone from both tiers. Zero
     * turns this off. The default is half of the longest TTL.
     */
    public GuardedCacheBuilder<K, V> staleFor(Duration time) {
        staleFor = Checks.notNegative(time, "stale time");
        return this;
    }

    /** Sets how long a missing row is remembered. The default is 24 to 30 seconds, or the TTL if that is shorter. */
    public GuardedCacheBuilder<K, V> missingTtl(Ttl ttl) {
        missingTtl = Checks.bounded(ttl, "TTL of missing rows");
        return this;
    }

    /**
     * Sets how many entries this process keeps, and for how long at most. That time also bounds how long a node that is
     * cut off from Redis serves a value invalidated elsewhere. The defaults are 10,000, and 48 to 60 seconds.
     */
    public GuardedCacheBuilder<K, V> localTier(int maxEntries, Ttl ttl) {
        localSize = Checks.positive(maxEntries, "local tier's size");
        localTtl = Checks.bounded(ttl, "local TTL");
        return this;
    }

    /** Sets how long other processes leave a key to the one that is loading it. The default is 5 seconds. */
    public GuardedCacheBuilder<K, V> lease(Duration lease) {
        this.lease = Checks.positive(lease, "lease");
        return this;
    }

    /** Sets how long a caller waits for another's load, which may be zero. The default is two leases. */
    public GuardedCacheBuilder<K, V> maxWait(Duration time) {
        maxWait = Checks.notNegative(time, "longest wait");
        return this;
    }

    /** Sets after how long a silent Redis counts as down, whatever the client's timeout. The default is 500 ms. */
    public GuardedCacheBuilder<K, V> redisTimeout(Duration timeout) {
        redisTimeout = Checks.positive(timeout, "Redis timeout");
        return this;
    }

    /**
     * Sends each {@code GET} from the caller's thread, which spares a Redis hit two thread switches. A caller that is
     * reading when Redis begins to hang then waits for as long as the client does, so use this only with a client whose
     * connect, socket and pool timeouts are all short. {@link LettucePort} has no need of it, and ignores it.
     */
    public GuardedCacheBuilder<K, V> directReads() {
        directReads = true;
        return this;
    }

    /**
     * Sets how many loads this cache runs at once in this process, refreshes included, and how long one more waits for
     * its turn, which may be zero. The defaults are 8, and 500 ms.
     */
    public GuardedCacheBuilder<K, V> limit(int maxConcurrentLoads, Duration maxWaitForTurn) {
        maxLoads = Checks.positive(maxConcurrentLoads, "limit on loads");
        maxLoadWait = Checks.notNegative(maxWaitForTurn, "wait for a turn");
        return this;
    }

    /**
     * Changes the breaker's settings. By default it opens for 5 seconds when, of the last 50 loads and at least 10,
     * half failed or over 30% took more than a second.
     */
    public GuardedCacheBuilder<K, V> breaker(Consumer<CircuitBreakerConfig.Builder> changes) {
        // A new builder each time: one refuses to have its open time set twice.
        CircuitBreakerConfig.Builder changed = CircuitBreakerConfig.from(breaker);
        changes.accept(changed);
        breaker = changed.build();
        return this;
    }

    /** Sets the threads and the queue for refreshes. The defaults are a quarter of the limit, at least 1, and 1,000. */
    public GuardedCacheBuilder<K, V> refreshes(int threads, int queueSize) {
        refreshThreads = Checks.positive(threads, "number of refresh threads");
        refreshQueueSize = Checks.positive(queueSize, "refresh queue's size");
        return this;
    }

    /** Sets how many keys' invalidations are kept while Redis is down. The default is 100,000. */
    public GuardedCacheBuilder<K, V> maxPendingInvalidations(int keys) {
        maxPendingInvalidations = Checks.positive(keys, "number of pending invalidations");
        return this;
    }

    /**
     * Sets a test, such as a Bloom filter's, that is false only for keys that have no row. Such a key is answered as
     * missing, without Redis or the loader, and the answer is not cached.
     */
    public GuardedCacheBuilder<K, V> mayExist(Predicate<? super K> test) {
        mayExist = requireNonNull(test, "test");
        return this;
    }

    /**
     * Sets the value, never null, that is served in place of a {@link CacheUnavailableException}. It is marked by
     * {@link Lookup#isFallback}, and never cached.
     */
    public GuardedCacheBuilder<K, V> fallback(Function<? super K, ? extends V> fallback) {
        this.fallback = requireNonNull(fallback, "fallback");
        return this;
    }

    /**
     * Starts a cache. If Redis does not answer within 3 seconds, the cache starts without it.
     *
     * @param redis {@link LettucePort}, or an adapter of the runtime library, for Redis 5 or later
     * @throws IllegalArgumentException if {@code redis} is one bare connection that threads cannot share
     */
    public GuardedCache<K, V> build(RedisPort redis, Loader<? super K, ? extends V> loader) {
        if (!requireNonNull(redis, "redis").isThreadSafe()) {
            throw new IllegalArgumentException(
                    "The cache calls Redis from several threads: give it a pooled client, not one connection");
        }
        return new GuardedCache<>(settings(), redis, requireNonNull(loader, "loader"));
    }

    private Settings<K, V> settings() {
        Ttl brief = Ttl.atMost(Duration.ofSeconds(30));
        var lifetimes = new Lifetimes(
                ttl,
                requireNonNullElse(staleFor, ttl.max().dividedBy(2)),
                requireNonNullElse(missingTtl, ttl.max().compareTo(brief.max()) < 0 ? ttl : brief),
                localTtl);
        BulkheadConfig bulkhead = BulkheadConfig.custom()
                .maxConcurrentCalls(maxLoads)
                .maxWaitDuration(maxLoadWait)
                .build();
        return new Settings<>(
                name,
                keys,
                codec,
                lifetimes,
                localSize,
                lease,
                requireNonNullElse(maxWait, lease.multipliedBy(2)),
                redisTimeout,
                directReads,
                bulkhead,
                breaker,
                requireNonNullElse(refreshThreads, Math.max(1, maxLoads / 4)),
                refreshQueueSize,
                maxPendingInvalidations,
                mayExist,
                fallback);
    }
}
