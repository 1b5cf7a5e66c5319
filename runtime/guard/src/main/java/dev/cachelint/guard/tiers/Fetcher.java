package dev.cachelint.guard.tiers;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.LoadFailedException;
import dev.cachelint.guard.load.Blame;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier.Standing;
import dev.cachelint.guard.thread.Threads;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * Gets rows from beyond the local tier: from Redis, from another caller's load, or from the loader.
 *
 * <p>A load whose result is shared runs on one of the cache's threads, so that it cannot see the caller's transaction,
 * and sees the same context as a refresh. A caller in a transaction may hold the connection which that load needs, so
 * it waits only briefly. It then runs the loader itself, and keeps the result to itself.
 */
public final class Fetcher<K, V> {
    private static final Errand.Manner ANY_ENTRY = new Errand.Manner(false, false, false);
    private static final Errand.Manner ONLY_FRESH = new Errand.Manner(false, true, false);

    private static final Errand.Manner ON_CALLER = new Errand.Manner(true, false, false);
    private static final Errand.Manner REFRESH_ON_CALLER = new Errand.Manner(true, true, false);

    private final Tiers<K, V> tiers;
    private final RedisLookups<K, V> lookups;
    private final Refresher<K, V> refresher;

    public Fetcher(Tiers<K, V> tiers, int refreshThreads, int refreshQueueSize) {
        this.tiers = tiers;
        lookups = new RedisLookups<>(tiers);
        refresher = new Refresher<>(tiers, lookups, refreshThreads, refreshQueueSize);
    }

    /** Returns what the local tier may serve without asking further, if anything. */
    public @Nullable Answer<V> localAnswer(K key) {
        LocalEntry<V> entry = tiers.local().get(key);
        if (entry == null) {
            return null;
        }
        Standing standing = tiers.local().standing(entry);
        if (standing == Standing.RECHECK && !tiers.invalidations().mayUseRedis(key)) {
            standing = Standing.FRESH;
        }
        if (standing != Standing.FRESH && standing != Standing.STALE) {
            return null;
        }
        tiers.counters().localHits.increment();
        return new Answer.Served<>(entry, standing == Standing.STALE);
    }

    /** Makes keys fresh in both tiers, and returns the failure of each that it could not. */
    public Map<K, Throwable> warm(List<K> keys, Source<K, V> source) throws InterruptedException {
        Map<K, Throwable> failures = new HashMap<>();
        try {
            fetch(keys, source, true).forEach((key, answer) -> {
                if (answer instanceof Answer.Unserved<V> unserved) {
                    failures.put(key, unserved.forCaller(tiers.name()));
                }
            });
        } catch (CacheUnavailableException interrupted) {
            Thread.interrupted();
            throw new InterruptedException("Interrupted during a warm-up");
        }
        return failures;
    }

    /** Returns an answer for each key. Of all failures, only an interrupt and a misuse are thrown. */
    public Map<K, Answer<V>> fetch(Collection<K> keys, Source<K, V> source, boolean onlyFresh) {
        if (keys.isEmpty()) {
            return Map.of();
        }
        Errand.Manner manner = onlyFresh ? ONLY_FRESH : ANY_ENTRY;
        if (source.isBulk() || keys.size() == 1) {
            return fetch(keys, source, manner);
        }
        Map<K, Answer<V>> answers = new HashMap<>(peek(keys));
        for (K key : keys) {
            if (!(answers.get(key) instanceof Answer.Served<V> served) || (onlyFresh && served.stale())) {
                answers.putAll(fetch(List.of(key), source, manner));
            }
        }
        return answers;
    }

    /**
     * Returns a value, or the caller's turn to load it on its own thread.
     *
     * @param alone pass over what is cached, and keep the result from others
     * @throws CacheUnavailableException if there is neither
     */
    public Reservation<K, V> reserve(K key, boolean alone) {
        Answer<V> answer = alone ? null : localAnswer(key);
        if (answer == null) {
            try (var errand = new Errand<>(tiers, lookups, ON_CALLER)) {
                if (alone) {
                    errand.addAlone(key);
                } else {
                    errand.add(List.of(key));
                }
                Turn<K, V> turn = errand.advance();
                if (turn != null) {
                    return new Reservation<>(tiers, key, null, turn);
                }
                answer = requireNonNull(errand.answers().get(key));
            }
        }
        answer = alone ? answer : rescue(key, answer);
        if (!(answer instanceof Answer.Served<V> served)) {
            throw ((Answer.Unserved<V>) answer).forCaller(tiers.name());
        }
        Turn<K, V> refresh =
                served.stale() && served.entry().mayRefresh() ? tryRefreshOnCaller(key, served.entry()) : null;
        if (served.stale() && refresh == null) {
            tiers.counters().staleServes.increment();
        }
        return new Reservation<>(tiers, key, served.entry(), refresh);
    }

    /** Returns answers for the keys that Redis has. */
    public Map<K, Answer<V>> peek(Collection<K> keys) {
        try (var errand = new Errand<>(tiers, lookups, ANY_ENTRY)) {
            errand.add(keys);
            errand.peek();
            return errand.answers();
        }
    }

    /** Returns what either tier holds of a key, or while Redis is down, what the local tier last knew. */
    public @Nullable Answer<V> ifPresent(K key) {
        Answer<V> answer = localAnswer(key);
        if (answer == null) {
            answer = peek(List.of(key)).get(key);
        }
        LocalEntry<V> last = answer == null && !tiers.invalidations().mayUseRedis(key) ? tiers.lastResort(key) : null;
        return last == null || !last.mayBeServedStale() ? answer : new Answer.Served<>(last, true);
    }

    public void refreshLater(Collection<K> keys, Source<K, V> source) {
        refresher.request(keys, source, false);
    }

    /** Returns an entry that only an outage lets be served, in place of a failure that is not the row's own. */
    public Answer<V> rescue(K key, Answer<V> answer) {
        if (!(answer instanceof Answer.Unserved<V> unserved) || !isOutage(unserved.failure())) {
            return answer;
        }
        LocalEntry<V> entry = tiers.lastResort(key);
        if (entry == null) {
            return answer;
        }
        entry.markRescued();
        return new Answer.Served<>(entry, true);
    }

    public int queuedRefreshes() {
        return refresher.queued();
    }

    public void close() {
        refresher.close();
    }

    private Map<K, Answer<V>> fetch(Collection<K> keys, Source<K, V> source, Errand.Manner manner) {
        try (var errand = new Errand<>(tiers, lookups, manner)) {
            errand.add(keys);
            for (Turn<K, V> turn = errand.advance(); turn != null; turn = errand.advance()) {
                run(turn, source);
            }
            return errand.answers();
        }
    }

    private @Nullable Turn<K, V> tryRefreshOnCaller(K key, LocalEntry<V> stale) {
        stale.postponeRefresh();
        if (tiers.gate().isInsideLoadOf(key)) {
            return null;
        }
        try (var errand = new Errand<>(tiers, lookups, REFRESH_ON_CALLER)) {
            errand.add(List.of(key));
            return errand.step();
        }
    }

    private void run(Turn<K, V> turn, Source<K, V> source) {
        Callable<Map<K, ? extends V>> load = () -> source.load(turn.keys());
        if (!turn.isShared()) {
            turn.run(() -> {
                // So that a cache which is only read from transactions still fills.
                refresher.request(turn.keys(), source, true);
                return load.call();
            });
            return;
        }
        try {
            Callable<Map<K, ? extends V>> inContext = tiers.context().bind(load);
            Threads.SHARED.execute(() -> turn.run(inContext));
        } catch (RuntimeException | Error notStarted) {
            turn.fail(notStarted);
            turn.leave();
        }
    }

    private static boolean isOutage(Throwable failure) {
        if (failure instanceof CacheUnavailableException unavailable) {
            return unavailable.reason() != CacheUnavailableException.Reason.INTERRUPTED;
        }
        return failure instanceof LoadFailedException && Blame.of(requireNonNull(failure.getCause())) != Blame.ROW;
    }
}
