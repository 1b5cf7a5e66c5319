package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Ticker;
import dev.cachelint.guard.invalidation.Invalidations;
import dev.cachelint.guard.invalidation.Poller;
import dev.cachelint.guard.invalidation.Subscription;
import dev.cachelint.guard.load.Breaker;
import dev.cachelint.guard.load.Counters;
import dev.cachelint.guard.load.LoadGate;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.redis.PlainKeys;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.thread.Context;
import dev.cachelint.guard.thread.SpringTransactions;
import dev.cachelint.guard.tiers.Fetcher;
import dev.cachelint.guard.tiers.Source;
import dev.cachelint.guard.tiers.Tiers;
import dev.cachelint.guard.value.Lifetimes;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.Ttl;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sets up a {@link GuardedCache}. Every setting has a default. A count under 1, and a duration that is negative, zero
 * where that is not allowed, or over ten years, throw {@link IllegalArgumentException}.
 */
public final class GuardedCacheBuilder<K, V> {
    // No braces, which would put every key in one Cluster slot, and nothing that SCAN reads as a pattern.
    private static final Pattern NAMESPACE = Pattern.compile("[\\p{L}\\p{N}_.-]+(:[\\p{L}\\p{N}_.-]+)*");

    // Each cache's default share of the heap.
    private static final int CACHES_PER_HEAP = 32;
    private static final Ttl FOR_EVER = Ttl.exactly(Checks.LONGEST.multipliedBy(2));

    private final String namespace;
    private final int version;
    private final KeyFormat<K> keys;
    private final Codec<V> codec;
    private final List<UnaryOperator<Runnable>> carriers = new ArrayList<>();
    private CircuitBreakerConfig breaker = Breaker.defaults();
    private Ttl ttl = Ttl.atMost(Duration.ofMinutes(10));
    private @Nullable BiFunction<? super K, ? super V, Ttl> ttlOfEntry;
    private @Nullable Duration staleFor;
    private @Nullable Ttl missingTtl;
    private int localSize = 10_000;
    private long localBytes = Runtime.getRuntime().maxMemory() / CACHES_PER_HEAP;
    private Ttl localTtl = Ttl.atMost(Duration.ofMinutes(1));
    private boolean shareValues;
    private @Nullable Duration lease;
    private @Nullable Duration maxWait;
    private Duration redisTimeout = Duration.ofMillis(500);
    private boolean directReads;
    private Supplier<LoadLimit> limit = () -> LoadLimit.of(8);
    private @Nullable Integer refreshThreads;
    private int refreshQueueSize = 1_000;
    private int maxPendingInvalidations = 100_000;
    private BooleanSupplier inTransaction = SpringTransactions.test();
    private @Nullable Source<K, V> bulkSource;
    private Predicate<? super K> mayExist = key -> true;
    private @Nullable Function<? super K, ? extends V> fallback;

    GuardedCacheBuilder(String namespace, int version, KeyFormat<K> keys, Codec<V> codec) {
        if (!NAMESPACE.matcher(requireNonNull(namespace, "namespace")).matches()) {
            throw new IllegalArgumentException("A namespace is words of letters, digits, '_', '.' and '-' with colons"
                    + " between them, such as product:detail, but was \"" + namespace + "\"");
        }
        this.namespace = namespace;
        this.version = Checks.positive(version, "version");
        this.keys = requireNonNull(keys, "keys");
        this.codec = requireNonNull(codec, "codec");
    }

    /** Sets how long a value is fresh. The default is 8 to 10 minutes. */
    public GuardedCacheBuilder<K, V> ttl(Ttl ttl) {
        this.ttl = Checks.bounded(ttl, "TTL");
        ttlOfEntry = null;
        return this;
    }

    /** Sets how long each value is fresh, by its key and itself. */
    public GuardedCacheBuilder<K, V> ttl(BiFunction<? super K, ? super V, Ttl> ttlOfEntry) {
        this.ttlOfEntry = requireNonNull(ttlOfEntry, "ttlOfEntry");
        return this;
    }

    /**
     * Sets how long after its TTL a value is still served while it is refreshed. Then it is gone from both tiers. Zero
     * turns this off. The default is half of the longest TTL, and zero for a {@link Ttl#exactly}.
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
     * Sets how many entries this process keeps, and after how long it asks Redis for one again. That time also bounds
     * how long a node that is cut off from Redis, but can load, serves a value invalidated elsewhere. The defaults are 10,000, and 48 to 60 seconds.
     */
    public GuardedCacheBuilder<K, V> localTier(int maxEntries, Ttl ttl) {
        localSize = Checks.positive(maxEntries, "local tier's size");
        localTtl = Checks.bounded(ttl, "local TTL");
        return this;
    }

    /** Sets how much heap the local tier takes, counting a value as thrice its encoding. The default is 1/32 of the heap. */
    public GuardedCacheBuilder<K, V> localBytes(long maxBytes) {
        localBytes = Checks.positive(maxBytes, "local tier's bytes");
        return this;
    }

    /**
     * Gives all callers one instance of a value, which none may change. Otherwise a local hit decodes a copy, unless the
     * value cannot be changed.
     */
    public GuardedCacheBuilder<K, V> shareValues() {
        shareValues = true;
        return this;
    }

    /** Carries a thread-local, such as a tenant, from the caller to the loader, for loads and refreshes alike. */
    public GuardedCacheBuilder<K, V> carry(ThreadLocal<?> variable) {
        return carry(Context.carrierOf(requireNonNull(variable, "variable")));
    }

    /**
     * Carries any context. The function is called on the caller's thread, and returns a task that runs the given one
     * within what it has captured, as Spring's {@code TaskDecorator} does.
     */
    public GuardedCacheBuilder<K, V> carry(UnaryOperator<Runnable> decorator) {
        carriers.add(requireNonNull(decorator, "decorator"));
        return this;
    }

    /**
     * Sets how to tell that the calling thread holds a database connection, which the loader might be waiting for. The
     * default asks Spring. What a transaction reads is kept from other callers with or without this.
     */
    public GuardedCacheBuilder<K, V> inTransaction(BooleanSupplier test) {
        inTransaction = requireNonNull(test, "test");
        return this;
    }

    /** Sets the loader of {@link GuardedCache#getAll} and of a warm-up. Without one, they load key by key. */
    public GuardedCacheBuilder<K, V> bulkLoader(BulkLoader<K, ? extends V> loader) {
        bulkSource = Source.ofBulk(loader);
        return this;
    }

    /**
     * Sets how long others leave a key to the caller that is loading it. The default is 5 seconds, or thrice the usual
     * time of a load if that is longer.
     */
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

    /** Sets how many loads this cache runs at once in this process, as {@link LoadLimit#of(int)}. The default is 8. */
    public GuardedCacheBuilder<K, V> limit(int maxConcurrentLoads) {
        Checks.positive(maxConcurrentLoads, "limit on loads");
        limit = () -> LoadLimit.of(maxConcurrentLoads);
        return this;
    }

    /** Sets the same, and how long one more load waits for its turn, which may be zero. */
    public GuardedCacheBuilder<K, V> limit(int maxConcurrentLoads, Duration maxWaitForTurn) {
        Checks.positive(maxConcurrentLoads, "limit on loads");
        Checks.notNegative(maxWaitForTurn, "wait for a turn");
        limit = () -> LoadLimit.of(maxConcurrentLoads, maxWaitForTurn);
        return this;
    }

    /** Sets a limit that this cache shares with others. */
    public GuardedCacheBuilder<K, V> limit(LoadLimit shared) {
        requireNonNull(shared, "limit");
        limit = () -> shared;
        return this;
    }

    /**
     * Changes the breaker's settings. By default it opens for 5 seconds when, of the last 50 loads and at least 10, half
     * failed or over 30% took more than both a second and thrice the usual time.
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
     * Starts a cache. If Redis does not answer within 3 seconds, the cache starts without it, and so at once do further
     * caches on that client.
     *
     * @param redis {@link LettucePort}, or an adapter of the runtime library, for Redis 5 or later
     * @throws IllegalArgumentException if {@code redis} is one bare connection that threads cannot share
     */
    public GuardedCache<K, V> build(RedisPort redis, Loader<? super K, ? extends V> loader) {
        Source<K, V> source = Source.of(loader);
        return cache(tiers(redis, null, FOR_EVER.max()), source);
    }

    /** Starts a cache that has only its local tier, for unit tests. */
    public GuardedCache<K, V> buildWithoutRedis(Loader<? super K, ? extends V> loader) {
        return cache(localTiers(Ticker.systemTicker()), Source.of(loader));
    }

    /** Starts the same on a clock of your own, which decides when entries turn stale and expire. */
    public GuardedCache<K, V> buildWithoutRedis(InstantSource clock, Loader<? super K, ? extends V> loader) {
        Instant start = clock.instant();
        return cache(localTiers(() -> Duration.between(start, clock.instant()).toNanos()), Source.of(loader));
    }

    private GuardedCache<K, V> cache(Tiers<K, V> tiers, Source<K, V> source) {
        int threads =
                requireNonNullElse(refreshThreads, Math.max(1, tiers.gate().limit() / 4));
        var fetcher = new Fetcher<>(tiers, threads, refreshQueueSize);
        return new GuardedCache<>(tiers, fetcher, source, requireNonNullElse(bulkSource, source), mayExist, fallback);
    }

    private Tiers<K, V> localTiers(Ticker clock) {
        return tiers(
                lifetimes(),
                new LocalTier<>(localSize, localBytes, FOR_EVER, FOR_EVER.max(), clock),
                null,
                Invalidations.none(),
                false);
    }

    /** Starts the parts of a {@link LookAsideCache}. */
    Tiers<K, V> tiersOverPlainKeys(RedisPort redis, UnaryOperator<byte[]> headerName, Duration recheck) {
        return tiers(redis, new PlainKeys(headerName, ttl), Checks.positive(recheck, "time until a recheck"));
    }

    private Tiers<K, V> tiers(RedisPort redis, @Nullable PlainKeys plain, Duration recheck) {
        if (!requireNonNull(redis, "redis").isThreadSafe()) {
            throw new IllegalArgumentException(
                    "The cache calls Redis from several threads: give it a pooled client, not one connection");
        }
        Lifetimes<K, V> lifetimes = lifetimes();
        var local = new LocalTier<K, V>(localSize, localBytes, localTtl, recheck, Ticker.systemTicker());
        Poller poller = Poller.acquire(redis, redisTimeout);
        var entries = new RedisTier(name(), poller.link(), redis, directReads, plain);
        var setup = new Subscription.Setup<K>(
                namespace,
                version,
                keys::encode,
                keys::decode,
                lifetimes::longest,
                maxPendingInvalidations,
                plain != null);
        var subscription = new Subscription<>(setup, poller, entries, local);
        subscription.start();
        return tiers(lifetimes, local, entries, subscription, plain != null);
    }

    private Tiers<K, V> tiers(
            Lifetimes<K, V> lifetimes,
            LocalTier<K, V> local,
            @Nullable RedisTier redis,
            Invalidations<K> invalidations,
            boolean loadsOnCallers) {
        var counters = new Counters();
        LoadLimit loads = limit.get();
        return new Tiers<>(
                name(),
                keys::encode,
                new ValueCoder<>(name(), codec, shareValues, lifetimes),
                local,
                redis,
                invalidations,
                new LoadGate(name(), loads.permits, loads.maxWaitForTurn, lease, breaker, loadsOnCallers, counters),
                new Context(List.copyOf(carriers)),
                inTransaction,
                maxWait,
                counters);
    }

    private Lifetimes<K, V> lifetimes() {
        Ttl common = ttl;
        BiFunction<? super K, ? super V, Ttl> own = ttlOfEntry;
        Ttl brief = Ttl.atMost(Duration.ofSeconds(30));
        return new Lifetimes<>(
                common,
                (key, value) -> own == null ? common : Checks.bounded(own.apply(key, value), "TTL"),
                staleFor,
                requireNonNullElse(missingTtl, common.max().compareTo(brief.max()) < 0 ? common : brief));
    }

    private String name() {
        return namespace + ":v" + version;
    }
}
