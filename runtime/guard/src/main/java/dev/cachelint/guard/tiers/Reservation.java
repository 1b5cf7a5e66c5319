package dev.cachelint.guard.tiers;

import dev.cachelint.guard.load.Blame;
import dev.cachelint.guard.load.Nesting;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.value.ValueCoder;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A cached value, or a caller's turn to load it by itself. A turn holds a permit and a lease, and must be closed. It may
 * pass from thread to thread.
 */
public final class Reservation<K, V> implements AutoCloseable {
    // Others wait so long for a commit. Most come sooner, and then one load has served them all.
    private static final Duration WAIT_FOR_COMMIT = Duration.ofMillis(200);

    private final Tiers<K, V> tiers;
    private final K key;
    private final @Nullable LocalEntry<V> cached;
    private final boolean mustLoad;
    private @Nullable Turn<K, V> turn;
    private boolean awaitsCommit;
    private boolean overtaken;

    Reservation(Tiers<K, V> tiers, K key, @Nullable LocalEntry<V> cached, @Nullable Turn<K, V> turn) {
        this.tiers = tiers;
        this.key = key;
        this.cached = cached;
        this.turn = turn;
        mustLoad = turn != null;
    }

    /** Returns the value, or null if the caller is to load it. */
    public @Nullable V hit() {
        return mustLoad || cached == null ? null : cached.value();
    }

    /** Lets loads that this thread asks for use this turn's permit, until the result is run. */
    public synchronized Runnable lendPermit() {
        Nesting before = Nesting.current();
        if (turn != null) {
            Nesting.set(turn.nesting());
        }
        return () -> Nesting.set(before);
    }

    /** Gives back the permit, and tells the breaker how the load went. */
    public synchronized void loaded(@Nullable Throwable failure) {
        if (turn != null) {
            boolean cancelled = Thread.currentThread().isInterrupted();
            // An application's own exceptions pass through a cached method, and the database's are well marked.
            if (failure != null && !cancelled && Blame.of(failure) == Blame.UNKNOWN) {
                tiers.counters().failedLoads.increment();
                turn.endLoad(null, false);
            } else {
                turn.endLoad(cancelled ? null : failure, !cancelled);
            }
        }
    }

    /** Gives back the permit of a load that goes on. */
    public synchronized void giveBackPermit() {
        if (turn != null) {
            turn.endLoad(null, false);
        }
    }

    /** Returns an older value that may be served in place of a failed load, if there is one. */
    public @Nullable V rescue(Throwable failure) {
        LocalEntry<V> entry = cached != null ? cached : tiers.lastResort(key);
        if (entry == null || failure instanceof Error || Blame.of(failure) == Blame.ROW) {
            return null;
        }
        entry.markRescued();
        tiers.counters().staleServes.increment();
        return entry.value();
    }

    /** Stores a value that was read outside any transaction, unless the key was invalidated during the load. */
    public synchronized void fill(ValueCoder.Encoded<V> value) {
        if (turn != null) {
            try {
                turn.endLoad(null, false);
                turn.store(value);
                overtaken = turn.wasOvertaken();
            } finally {
                turn.leave();
                turn = null;
            }
        }
    }

    /** Returns whether a fill was refused, since the key had been written or invalidated. */
    public synchronized boolean wasOvertaken() {
        return overtaken;
    }

    /** Keeps the right to store a value until its transaction ends, but lets others load it soon. */
    public synchronized void awaitCommit() {
        if (turn != null) {
            turn.endLoad(null, false);
            turn.yieldAfter(WAIT_FOR_COMMIT);
            awaitsCommit = true;
        }
    }

    /**
     * Stores a value that a committed transaction read, unless the key was invalidated since that began. Its snapshot may
     * be older than the lease, so the fence alone cannot tell.
     *
     * @param logWasRead the log has been read to its end since the lease was taken
     */
    public synchronized void fillIfUnchanged(ValueCoder.Encoded<V> value, long since, boolean logWasRead) {
        if (turn != null && (logWasRead || !turn.hasLease()) && !tiers.local().mayHaveChangedSince(key, since)) {
            fill(value);
        }
    }

    /** Ends a turn that stored nothing. Those who waited for it then load for themselves. */
    @Override
    public synchronized void close() {
        if (turn == null) {
            return;
        }
        try {
            turn.endLoad(null, false);
            // After a transaction the key may be another's already.
            if (!awaitsCommit) {
                turn.disperse();
            }
        } finally {
            turn.leave();
            turn = null;
        }
    }
}
