package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cachelint.runtime.Backoff;

/** A row in the local tier. Times are those of {@link System#nanoTime()}. */
final class LocalEntry<V> {
    private static final Backoff REFRESH_RETRIES = Backoff.exponential();

    final Lookup<V> fresh;
    final int generation;
    final long expiresAt;
    private final long freshUntil;
    private volatile boolean aged;
    private volatile long nextRefreshAt;
    // Only the key's one running refresh counts here.
    private int failedRefreshes;

    LocalEntry(Row<V> row, long localMillis, int generation) {
        long now = System.nanoTime();
        this.generation = generation;
        fresh = Lookup.fresh(row.value());
        expiresAt = now + MILLISECONDS.toNanos(Math.min(localMillis, row.usableMillis()));
        freshUntil = now + MILLISECONDS.toNanos(row.freshMillis());
        aged = row.freshMillis() <= 0;
        nextRefreshAt = now;
    }

    void ageTo(long now) {
        if (now - freshUntil >= 0 && !aged) {
            aged = true;
        }
    }

    boolean isAged() {
        return aged;
    }

    boolean mayRefresh() {
        return System.nanoTime() - nextRefreshAt >= 0;
    }

    /** Keeps a hot key from asking again with every read, while its loader fails or another node has the lease. */
    void postponeRefresh() {
        nextRefreshAt =
                System.nanoTime() + REFRESH_RETRIES.delay(++failedRefreshes).toNanos();
    }
}
