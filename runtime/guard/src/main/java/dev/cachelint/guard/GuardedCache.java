package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.guard.load.Counters;
import dev.cachelint.guard.load.Nesting;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.thread.Lane;
import dev.cachelint.guard.thread.Threads;
import dev.cachelint.guard.tiers.Answer;
import dev.cachelint.guard.tiers.Fetcher;
import dev.cachelint.guard.tiers.Source;
import dev.cachelint.guard.tiers.Tiers;
import dev.cachelint.guard.tiers.Writer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A read-through cache with a local tier before Redis, and a limit before the database.
 *
 * <p>A missing key is loaded once across all processes, a stale one is served while it is refreshed, and an
 * invalidation wins over any load that began before it. While Redis is down or hangs, reads are served from the local
 * tier or through the limit. The cache is thread-safe; make one for each kind of row, and close it at shutdown. Once it
 * is closed, its methods throw {@link IllegalStateException}.
 */
public final class GuardedCache<K, V> implements AutoCloseable {
    // Beyond those that are loading, so that misses which Redis can answer need not wait for them.
    private static final int ASYNC_READERS = 64;

    private final Tiers<K, V> tiers;
    private final LocalTier<K, V> local;
    private final Counters counters;
    private final Fetcher<K, V> fetcher;
    private final Writer<K, V> writer;
    private final Source<K, V> source;
    private final Source<K, V> bulkSource;
    private final Predicate<? super K> mayExist;
    private final @Nullable Function<? super K, ? extends V> fallback;
    private final Lane asyncReads;
    private final CacheStats stats;
    private final AtomicBoolean closed = new AtomicBoolean();

    GuardedCache(
            Tiers<K, V> tiers,
            Fetcher<K, V> fetcher,
            Source<K, V> source,
            Source<K, V> bulkSource,
            Predicate<? super K> mayExist,
            @Nullable Function<? super K, ? extends V> fallback) {
        this.tiers = tiers;
        this.fetcher = fetcher;
        this.source = source;
        this.bulkSource = bulkSource;
        this.mayExist = mayExist;
        this.fallback = fallback;
        local = tiers.local();
        counters = tiers.counters();
        writer = new Writer<>(tiers);
        asyncReads = new Lane((int)
                Math.min(Integer.MAX_VALUE, (long) ASYNC_READERS + tiers.gate().limit()));
        stats = new CacheStats(tiers, fetcher);
    }

    /**
     * Begins a cache whose keys in Redis are {@code namespace:vVERSION:key}.
     *
     * @param namespace words with colons between them, such as {@code product:detail}
     * @param version at least 1; raise it when the values' meaning changes. Invalidations reach every version.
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
     */
    public Lookup<V> get(K key) {
        return get(key, source);
    }

    /** Does the same with another loader, for a load or a refresh that this call begins. */
    public Lookup<V> get(K key, Loader<? super K, ? extends V> loader) {
        return get(key, Source.<K, V>of(loader));
    }

    /**
     * Does what {@link #get(Object)} does, and the future fails with what that would throw. It blocks only in a
     * transaction or a loader, whose connection or permit the load may need.
     */
    public CompletableFuture<Lookup<V>> getAsync(K key) {
        Lookup<V> hit = freshHit(key);
        if (hit != null) {
            return CompletableFuture.completedFuture(hit);
        }
        var result = new CompletableFuture<Lookup<V>>();
        boolean here = Nesting.current() != null || tiers.inTransaction().getAsBoolean();
        Callable<Lookup<V>> read = here ? () -> get(key) : tiers.context().bind(() -> get(key));
        Executor thread = here ? Runnable::run : asyncReads;
        thread.execute(() -> {
            try {
                if (!result.isDone()) {
                    result.complete(read.call());
                }
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    /**
     * Returns a lookup for each key, in their order, and throws as {@link #get(Object)} does if any would. The keys that
     * the local tier lacks cost one round trip to Redis for each 250, and those that Redis lacks one call of the bulk loader.
     */
    public Map<K, Lookup<V>> getAll(Collection<? extends K> keys) {
        return getAll(keys, bulkSource);
    }

    /** Does the same with another bulk loader. */
    public Map<K, Lookup<V>> getAll(Collection<? extends K> keys, BulkLoader<K, ? extends V> loader) {
        return getAll(keys, Source.<K, V>ofBulk(loader));
    }

    /** Returns the value that either tier holds, fresh or stale, and never loads or waits for a load. */
    public Optional<V> getIfPresent(K key) {
        requireOpen(key);
        catchUpIfInLoader();
        Answer<V> answer = fetcher.ifPresent(key);
        return answer instanceof Answer.Served<V> served ? serve(served).value() : Optional.empty();
    }

    /**
     * Replaces a key's value on every node, and wins over any load that began before it. Call it after the commit. Of two
     * puts at once either may stay, whichever committed last, so prefer {@link #invalidate} for rows that race.
     *
     * @param value null for a row that does not exist
     * @return what {@link #invalidate} returns; if false, only this node has the value, and the others will load it
     * @throws IllegalArgumentException if the codec fails on the value; the key is invalidated
     */
    public boolean put(K key, @Nullable V value) {
        requireOpen(key);
        return writer.put(key, value);
    }

    /**
     * Forgets a key. Call it after the transaction that inserted, changed or deleted the row has committed. No later
     * {@link #get} on this node returns the old value; other nodes drop theirs about 100 ms after Redis has been told.
     *
     * @return true if Redis has been told; false if the cache keeps the invalidation, and delivers it when it can
     * @throws InvalidationLostException if Redis could not be told, and too many invalidations are kept already
     */
    public boolean invalidate(K key) {
        requireOpen(key);
        return writer.invalidate(List.of(key));
    }

    /** Does the same for many keys, in a few round trips for each 500. */
    public boolean invalidateAll(Collection<? extends K> keys) {
        return writer.invalidate(List.copyOf(distinct(keys)));
    }

    /** Does the same for every key, in constant time. The entries stay in Redis, void, until they expire. */
    public boolean invalidateAll() {
        requireOpen();
        return writer.invalidateAll();
    }

    /**
     * Fills both tiers at a pace that the database can bear. Keys that Redis has are not loaded. A key whose load fails
     * is counted and passed over; while the limit refuses loads, the warm-up waits.
     *
     * @param listener called after each batch
     * @throws CacheUnavailableException if loads have been refused for 30 seconds
     */
    public WarmUp.Progress warmUp(WarmUp<K> plan, Consumer<? super WarmUp.Progress> listener)
            throws InterruptedException {
        return plan.run(this::warm, requireNonNull(listener, "listener"));
    }

    /** Returns the namespace and the version, such as {@code product:detail:v2}. */
    public String name() {
        return tiers.name();
    }

    public CacheStats stats() {
        return stats;
    }

    /**
     * Stops the cache's work, after a last attempt to deliver kept invalidations. Leaves the Redis client open, so close
     * that afterwards. A second call does nothing.
     *
     * @throws InvalidationLostException with the keys whose invalidations never reached Redis
     */
    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            fetcher.close();
            local.dropAll();
            tiers.invalidations().close();
        }
    }

    private Lookup<V> get(K key, Source<K, V> from) {
        Lookup<V> hit = freshHit(key);
        return hit != null ? hit : getSlowly(key, from);
    }

    private @Nullable Lookup<V> freshHit(K key) {
        requireOpen(key);
        catchUpIfInLoader();
        LocalEntry<V> entry = local.get(key);
        if (entry == null || !local.isFresh(entry)) {
            return null;
        }
        counters.localHits.increment();
        return Lookup.fresh(entry.value());
    }

    private Lookup<V> getSlowly(K key, Source<K, V> from) {
        Answer<V> answer = fetcher.localAnswer(key);
        if (answer == null) {
            if (isTurnedAway(key)) {
                return Lookup.fresh(null);
            }
            answer = fetcher.rescue(
                    key, requireNonNull(fetcher.fetch(List.of(key), from, false).get(key)));
        }
        if (needsRefresh(answer)) {
            fetcher.refreshLater(List.of(key), from);
        }
        return lookup(key, answer);
    }

    private Map<K, Lookup<V>> getAll(Collection<? extends K> wanted, Source<K, V> from) {
        Set<K> keys = distinct(wanted);
        catchUpIfInLoader();
        Map<K, Answer<V>> answers = new HashMap<>();
        List<K> misses = new ArrayList<>();
        for (K key : keys) {
            Answer<V> answer = fetcher.localAnswer(key);
            if (answer != null) {
                answers.put(key, answer);
            } else if (!isTurnedAway(key)) {
                misses.add(key);
            }
        }
        fetcher.fetch(misses, from, false).forEach((key, answer) -> answers.put(key, fetcher.rescue(key, answer)));
        fetcher.refreshLater(
                keys.stream().filter(key -> needsRefresh(answers.get(key))).toList(), from);
        Map<K, Lookup<V>> lookups = new LinkedHashMap<>();
        for (K key : keys) {
            Answer<V> answer = answers.get(key);
            lookups.put(key, answer == null ? Lookup.fresh(null) : lookup(key, answer));
        }
        return Collections.unmodifiableMap(lookups);
    }

    // A local entry that lags by a moment would live on in the loader's result for a whole TTL.
    private void catchUpIfInLoader() {
        if (Threads.isCurrent() && Nesting.isFirstReadOf(this)) {
            tiers.invalidations().catchUp();
        }
    }

    private boolean isTurnedAway(K key) {
        boolean absent = !mayExist.test(key);
        if (absent) {
            counters.turnedAway.increment();
        }
        return absent;
    }

    private boolean needsRefresh(@Nullable Answer<V> answer) {
        return answer instanceof Answer.Served<V> served
                && served.stale()
                && served.entry().mayRefresh();
    }

    private Lookup<V> lookup(K key, Answer<V> answer) {
        if (answer instanceof Answer.Served<V> served) {
            return serve(served);
        }
        var unserved = (Answer.Unserved<V>) answer;
        if (fallback == null
                || !(unserved.failure() instanceof CacheUnavailableException refusal)
                || refusal.reason() == Reason.INTERRUPTED) {
            throw unserved.forCaller(name());
        }
        counters.fallbacks.increment();
        Nesting.noteFallback();
        return Lookup.fallback(requireNonNull(fallback.apply(key), "The fallback returned null"));
    }

    private Lookup<V> serve(Answer.Served<V> served) {
        if (!served.stale()) {
            return Lookup.fresh(served.entry().value());
        }
        counters.staleServes.increment();
        return Lookup.stale(served.entry().value());
    }

    private Map<K, Throwable> warm(List<K> batch) throws InterruptedException {
        List<K> keys = distinct(batch).stream().filter(mayExist).toList();
        Map<K, Throwable> failures = fetcher.warm(keys, bulkSource);
        // One bad row must not cost the batch its other keys.
        List<K> failed = keys.stream()
                .filter(key -> failures.get(key) instanceof LoadFailedException)
                .toList();
        if (bulkSource.isBulk() && failed.size() > 1) {
            failed.forEach(failures::remove);
            failures.putAll(fetcher.warm(failed, source));
        }
        return failures;
    }

    private Set<K> distinct(Collection<? extends K> keys) {
        requireOpen();
        Set<K> distinct = new LinkedHashSet<>();
        keys.forEach(key -> distinct.add(requireNonNull(key, "key")));
        return distinct;
    }

    private void requireOpen(K key) {
        requireNonNull(key, "key");
        requireOpen();
    }

    private void requireOpen() {
        if (closed.get()) {
            throw new IllegalStateException("The cache " + name() + " is closed");
        }
    }
}
