package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.runtime.RedisPort;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/**
 * A read-through cache with a local tier before Redis, and a limit before the database.
 *
 * <p>A missing key is loaded once across all processes, a stale one is served while it is refreshed, and an
 * invalidation wins over any load that began before it. While Redis is down or hangs, reads are served from the local
 * tier or through the limit. The cache is thread-safe; make one for each kind of row, and close it at shutdown.
 */
public final class GuardedCache<K, V> implements AutoCloseable {
    private final Settings<K, V> settings;
    private final Counters counters = new Counters();
    private final RedisLink link;
    private final LocalTier<K, V> local;
    private final Outbox<K> outbox;
    private final SingleFlight<K, V> flights;
    private final Refresher<K> refresher;
    private final Subscription<K> subscription;
    private final CacheStats stats;
    private final AtomicBoolean closed = new AtomicBoolean();

    GuardedCache(Settings<K, V> settings, RedisPort port, Loader<? super K, ? extends V> loader) {
        this.settings = settings;
        link = new RedisLink(settings, port);
        local = new LocalTier<>(settings.localSize(), settings.lifetimes().local());
        var redis = new RedisTier<>(settings, link, counters);
        var log = new InvalidationLog(settings.name(), link);
        var limit = new LoadLimit<K, V>(settings, loader, counters);
        outbox = new Outbox<>(settings, redis, log);
        flights =
                new SingleFlight<>(settings, local, new Fetcher<>(settings, redis, outbox, limit, counters), counters);
        refresher = new Refresher<>(settings, local, flights, counters);
        stats = new CacheStats(counters, limit, refresher, outbox, link);
        subscription = new Subscription<>(settings, link, log, outbox, local, refresher);
        subscription.start();
    }

    /**
     * Begins a cache whose keys in Redis are {@code namespace:vVERSION:key}.
     *
     * @param namespace words with colons between them, such as {@code product:detail}
     * @param version at least 1; raise it when the values' shape or meaning changes
     */
    public static <K, V> GuardedCacheBuilder<K, V> builder(
            String namespace, int version, KeyFormat<K> keys, Codec<V> codec) {
        return new GuardedCacheBuilder<>(namespace, version, keys, codec);
    }

    /**
     * Returns a key's value from the nearest tier that has it, or loads it. No fault of Redis is ever thrown.
     *
     * @throws LoadFailedException if the loader threw, for this caller or for the one that it waited for
     * @throws CacheUnavailableException if the load was refused or the wait timed out, and there is no fallback; or if
     *     the thread was interrupted
     * @throws IllegalStateException if the cache is closed
     */
    public Lookup<V> get(K key) {
        requireOpen(key);
        LocalEntry<V> entry = local.get(key);
        if (entry == null) {
            return miss(key);
        }
        counters.localHits.increment();
        return serve(key, entry);
    }

    /**
     * Forgets a key. Call it after the transaction that inserted, changed or deleted the row has committed. No later
     * {@link #get} on this node returns the old value; other nodes drop theirs about 100 ms after Redis has been told.
     *
     * @return true if Redis has been told; false if the cache keeps the invalidation, and delivers it when it can
     * @throws InvalidationLostException if Redis could not be told, and too many invalidations are kept already
     * @throws IllegalStateException if the cache is closed
     */
    public boolean invalidate(K key) {
        requireOpen(key);
        try {
            return outbox.send(key);
        } finally {
            // Last, or a read could fill the local tier again from the entry that is still in Redis.
            local.drop(key);
        }
    }

    /**
     * Fills both tiers at a pace that the database can bear, on the calling thread. Keys that Redis has are not loaded.
     * A key whose load fails is counted and passed over; while the limit refuses loads, the warm-up waits.
     *
     * @param listener called after each batch
     * @throws CacheUnavailableException if one key has been refused for 30 seconds
     */
    public WarmUp.Progress warmUp(WarmUp<K> plan, Consumer<? super WarmUp.Progress> listener)
            throws InterruptedException {
        return plan.run(this::warm, requireNonNull(listener, "listener"));
    }

    /** Returns the namespace and the version, such as {@code product:detail:v2}. */
    public String name() {
        return settings.name();
    }

    public CacheStats stats() {
        return stats;
    }

    /**
     * Stops the cache's threads, after a last attempt to deliver kept invalidations. Leaves the Redis client open, so
     * close that afterwards. A second call does nothing.
     *
     * @throws InvalidationLostException with the keys whose invalidations never reached Redis
     */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            refresher.close();
            subscription.close();
            link.close();
            local.clear();
            outbox.close();
        }
    }

    private Lookup<V> serve(K key, LocalEntry<V> entry) {
        if (local.isFresh(entry)) {
            return entry.fresh;
        }
        counters.staleServes.increment();
        refresher.request(key, entry);
        return Lookup.stale(entry.fresh.value().orElse(null));
    }

    private Lookup<V> miss(K key) {
        if (!settings.mayExist().test(key)) {
            counters.turnedAway.increment();
            return Lookup.fresh(null);
        }
        try {
            return serve(key, flights.fetch(key));
        } catch (CacheUnavailableException e) {
            var fallback = settings.fallback();
            if (fallback == null || e.reason() == Reason.INTERRUPTED) {
                throw e;
            }
            counters.fallbacks.increment();
            return Lookup.fallback(requireNonNull(fallback.apply(key), "The fallback returned null"));
        }
    }

    private void warm(K key) {
        requireOpen(key);
        if (settings.mayExist().test(key) && !local.isFresh(flights.fetch(key))) {
            flights.refresh(key);
        }
    }

    private void requireOpen(K key) {
        requireNonNull(key, "key");
        if (closed.get()) {
            throw new IllegalStateException("The cache " + name() + " is closed");
        }
    }
}
