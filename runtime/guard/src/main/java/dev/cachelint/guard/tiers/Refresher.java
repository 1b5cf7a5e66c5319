package dev.cachelint.guard.tiers;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.thread.Lane;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Loads keys that no caller waits for: each queued once, on a few threads, behind a bounded queue. */
final class Refresher<K, V> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final Duration CLOSING_GRACE = Duration.ofSeconds(2);

    private final Tiers<K, V> tiers;
    private final RedisLookups<K, V> lookups;
    private final int queueSize;
    private final Lane lane;
    private final Set<K> accepted = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean failing = new AtomicBoolean();
    private volatile boolean closed;

    Refresher(Tiers<K, V> tiers, RedisLookups<K, V> lookups, int threads, int queueSize) {
        this.tiers = tiers;
        this.lookups = lookups;
        this.queueSize = queueSize;
        lane = new Lane(threads);
    }

    /** Never waits for a load. With a full queue the entries stay as they are, and a later read asks again. */
    void request(Collection<K> keys, Source<K, V> source, boolean isFill) {
        List<K> wanted = new ArrayList<>();
        for (K key : keys) {
            if (!accepted.contains(key)) {
                wanted.add(key);
            }
        }
        if (source.isBulk()) {
            enqueue(wanted, source, isFill);
        } else {
            wanted.forEach(key -> enqueue(List.of(key), source, isFill));
        }
    }

    int queued() {
        return lane.queued();
    }

    void close() {
        closed = true;
        lane.stop(CLOSING_GRACE);
    }

    private void enqueue(List<K> wanted, Source<K, V> source, boolean isFill) {
        if (wanted.isEmpty() || closed) {
            return;
        }
        if (lane.queued() >= queueSize) {
            tiers.counters().skippedRefreshes.increment();
            return;
        }
        List<K> keys = new ArrayList<>();
        // The context is that of the caller that found the keys stale, as it would be for a miss.
        Callable<@Nullable Throwable> refresh =
                tiers.context().<@Nullable Throwable>bind(() -> refresh(keys, source, isFill));
        synchronized (this) {
            if (lane.queued() < queueSize) {
                wanted.stream().filter(accepted::add).forEach(keys::add);
            }
            if (!keys.isEmpty()) {
                lane.execute(() -> run(keys, refresh));
            }
        }
    }

    private void run(List<K> keys, Callable<@Nullable Throwable> refresh) {
        Throwable failure;
        try {
            failure = refresh.call();
        } catch (Exception e) {
            failure = e;
        } finally {
            for (K key : keys) {
                LocalEntry<V> entry = tiers.local().peek(key);
                if (entry != null && !tiers.local().isFresh(entry)) {
                    entry.postponeRefresh();
                }
                accepted.remove(key);
            }
        }
        // No caller sees a failure, so the first of a run is a warning.
        boolean wasFailing = failing.getAndSet(failure != null);
        if (failure != null) {
            LOG.log(
                    wasFailing ? Level.DEBUG : Level.WARNING,
                    "The cache " + tiers.name() + " failed to refresh a value",
                    failure);
        }
    }

    /** Passes over keys that another caller or node is loading. Returns a failure, if there was one. */
    private @Nullable Throwable refresh(List<K> keys, Source<K, V> source, boolean isFill) throws InterruptedException {
        try (var errand = new Errand<>(tiers, lookups, new Errand.Manner(false, true, isFill))) {
            errand.add(keys);
            Turn<K, V> turn = errand.advanceOnce();
            if (turn != null) {
                turn.run(() -> source.load(turn.keys()));
            }
            errand.collect();
            for (Answer<V> answer : errand.answers().values()) {
                if (answer instanceof Answer.Unserved<V> unserved) {
                    return unserved.failure();
                }
            }
            return null;
        }
    }
}
