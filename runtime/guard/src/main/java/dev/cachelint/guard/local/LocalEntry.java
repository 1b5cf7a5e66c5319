package dev.cachelint.guard.local;

import dev.cachelint.guard.value.Content;
import dev.cachelint.runtime.Backoff;
import org.jspecify.annotations.Nullable;

/** A row in the local tier. Times are nanoseconds on the tier's clock. */
public final class LocalEntry<V> {
    private static final Backoff REFRESH_RETRIES = Backoff.exponential();

    final Content<V> content;
    final Era era;
    final boolean fromRedis;
    final long bornAt;
    final long staleNanos;
    final long confirmedUntil;
    final long usableUntil;
    volatile boolean aged;
    volatile boolean rescued;

    // Spares a hit one dereference.
    private final @Nullable V shared;
    private final boolean arrivedStale;
    private final long agesAt;
    private volatile long nextRefreshAt = System.nanoTime();
    // A count that is lost in a race only shortens a pause.
    private int failedRefreshes;

    LocalEntry(
            Content<V> content,
            Era era,
            boolean fromRedis,
            long now,
            long freshNanos,
            long staleNanos,
            long localNanos,
            long recheckNanos) {
        this.content = content;
        this.era = era;
        this.fromRedis = fromRedis;
        this.staleNanos = staleNanos;
        bornAt = now;
        shared = content instanceof Content.Shared<V> one ? one.take() : null;
        confirmedUntil = now + localNanos;
        usableUntil = now + freshNanos + staleNanos;
        agesAt = now + Math.min(freshNanos, Math.min(localNanos, recheckNanos));
        arrivedStale = freshNanos <= 0;
        aged = arrivedStale;
    }

    /** Returns an instance that the caller may keep, or null for a missing row. */
    public @Nullable V value() {
        return shared != null ? shared : content.take();
    }

    public boolean arrivedStale() {
        return arrivedStale;
    }

    public boolean mayBeServedStale() {
        return staleNanos > 0;
    }

    /** Notes that it was served because nothing else could be had, so that the next callers need not wait for that. */
    public void markRescued() {
        rescued = true;
    }

    public boolean mayRefresh() {
        return System.nanoTime() - nextRefreshAt >= 0;
    }

    /** Keeps a hot key from asking again with every read, while its loader fails or another node has the lease. */
    public void postponeRefresh() {
        nextRefreshAt =
                System.nanoTime() + REFRESH_RETRIES.delay(++failedRefreshes).toNanos();
    }

    void ageTo(long now) {
        if (now - agesAt >= 0 && !aged) {
            aged = true;
        }
    }
}
