package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;

/** Refreshes stale entries in the background: each key queued once, on a few threads, behind a bounded queue. */
final class Refresher<K> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final Duration CLOSING_GRACE = Duration.ofSeconds(2);

    private final String cache;
    private final int queueSize;
    private final LocalTier<K, ?> local;
    private final SingleFlight<K, ?> flights;
    private final Counters counters;
    private final ThreadPoolExecutor pool;
    private final Set<K> accepted = ConcurrentHashMap.newKeySet();
    private final AtomicBoolean failing = new AtomicBoolean();

    // The sweep's state, which only the subscription's thread touches.
    private Iterator<? extends Map.Entry<K, ? extends LocalEntry<?>>> sweep = Collections.emptyIterator();
    private int sweptGeneration;
    private boolean sweepAgain;

    Refresher(Settings<K, ?> settings, LocalTier<K, ?> local, SingleFlight<K, ?> flights, Counters counters) {
        cache = settings.name();
        queueSize = settings.refreshQueueSize();
        this.local = local;
        this.flights = flights;
        this.counters = counters;
        pool = Threads.pool(cache, "refresh", settings.refreshThreads(), queueSize);
    }

    /** Never blocks. With a full queue the entry stays stale, and a later read asks again. */
    void request(K key, LocalEntry<?> entry) {
        if (accepted.contains(key) || !entry.mayRefresh()) {
            return;
        }
        if (queued() >= queueSize) {
            counters.skippedRefreshes.increment();
        } else if (accepted.add(key)) {
            try {
                pool.execute(() -> refresh(key, entry));
            } catch (RejectedExecutionException fullOrClosed) {
                accepted.remove(key);
                counters.skippedRefreshes.increment();
            }
        }
    }

    /** Queues some entries that may have missed an invalidation, leaving half the queue to keys that are being read. */
    void revalidateSome() {
        if (!sweep.hasNext() && (sweepAgain || sweptGeneration != local.generation())) {
            sweptGeneration = local.generation();
            sweepAgain = false;
            sweep = local.iterator();
        }
        while (sweep.hasNext() && queued() <= (queueSize - 1) / 2) {
            var next = sweep.next();
            if (!local.isTrusted(next.getValue())) {
                // Its refresh may fail, so only a pass that finds nothing is the last.
                sweepAgain = true;
                request(next.getKey(), next.getValue());
            }
        }
    }

    int queued() {
        return pool.getQueue().size();
    }

    /** Drops what is queued, and interrupts only the loads that do not end soon by themselves. */
    void close() {
        pool.shutdown();
        pool.getQueue().clear();
        try {
            pool.awaitTermination(CLOSING_GRACE.toNanos(), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        pool.shutdownNow();
    }

    private void refresh(K key, LocalEntry<?> stale) {
        try {
            flights.refresh(key);
            failing.set(false);
        } catch (RuntimeException e) {
            // No caller sees this failure, so the first of a run is a warning.
            Level level = failing.compareAndSet(false, true) ? Level.WARNING : Level.DEBUG;
            LOG.log(level, () -> "The cache " + cache + " keeps a stale value, since its refresh failed", e);
        } finally {
            stale.postponeRefresh();
            accepted.remove(key);
        }
    }
}
