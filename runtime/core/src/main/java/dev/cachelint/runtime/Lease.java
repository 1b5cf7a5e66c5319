package dev.cachelint.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * A lock that was acquired from {@link RedisLocks}, until it is released or its time runs out. Use it in
 * try-with-resources. It belongs to no thread: any thread may check, extend or release it.
 */
public final class Lease implements AutoCloseable {
    private enum State {
        HELD,
        LOST,
        ENDED
    }

    private final LockKey key;
    private final Ownership ownership;

    // Never held during a call to Redis, so that isHeld() answers while Redis does not.
    private final Object monitor = new Object();
    private final List<Runnable> lossListeners = new ArrayList<>();
    private State state = State.HELD;
    private long expiresAt;
    private boolean wasLost;
    private @Nullable Future<?> renewal;
    private @Nullable Future<?> expiryWatch;
    private @Nullable RuntimeException renewalFailure;

    /** The expiry is counted from before the command was sent, so it never falls later than the server's. */
    Lease(LockKey key, Ownership ownership, long expiresAt) {
        this.key = key;
        this.ownership = ownership;
        this.expiresAt = expiresAt;
    }

    /** Returns the lock's key. */
    public LockKey key() {
        return key;
    }

    /**
     * Returns false once the lease was released, its time ran out, or an extension found the lock gone. It never turns
     * true again. This asks the local clock and not Redis; {@link #extend} asks Redis.
     */
    public boolean isHeld() {
        synchronized (monitor) {
            if (System.nanoTime() - expiresAt >= 0) {
                lose();
            }
            return state == State.HELD;
        }
    }

    /**
     * Does nothing if {@link #isHeld()}. Call it before a step that must not run unlocked.
     *
     * @throws LeaseLostException otherwise
     */
    public void checkHeld() {
        if (!isHeld()) {
            throw lost();
        }
    }

    /**
     * Runs {@code listener} once, on a background thread, when the lease runs out or an extension finds the lock gone;
     * at once if that has happened. A loss that only the release finds is reported by the release.
     */
    public void onLost(Runnable listener) {
        Objects.requireNonNull(listener, "listener");
        synchronized (monitor) {
            if (isHeld()) {
                lossListeners.add(listener);
                if (expiryWatch == null) {
                    watchExpiry();
                }
            } else if (wasLost) {
                LeaseTimer.WORKERS.execute(listener);
            }
        }
    }

    /**
     * Makes the lease last at least {@code lease} from now, if Redis still holds this owner's token.
     *
     * @return whether the lease is still held
     * @throws IllegalArgumentException if {@code lease} is under 1 ms
     */
    public boolean extend(Duration lease) {
        return extend(Durations.atLeastOneMilli(lease, "lease"));
    }

    /**
     * Stops renewal and deletes the lock if it still holds this owner's token. It works on an interrupted thread, and
     * keeps the interrupt. If Redis cannot be reached, the client's exception is thrown and the lock expires by itself.
     *
     * @return true if this call released the lock; false if the lease had been lost or released before
     */
    public boolean release() {
        State before = end();
        return before != State.ENDED && ownership.delete(before == State.HELD);
    }

    /**
     * Releases the lock as {@link #release()} does. Does nothing if that or this was called before.
     *
     * @throws LeaseLostException if the lock was no longer this holder's
     */
    @Override
    public void close() {
        State before = end();
        if (before != State.ENDED && !ownership.delete(before == State.HELD)) {
            throw lost();
        }
    }

    /** Extends the lease after each third of it, but never past {@code limitAt}. */
    void keepRenewing(long leaseNanos, long limitAt) {
        synchronized (monitor) {
            if (isHeld() && limitAt - expiresAt > 0) {
                long delay = Math.min(leaseNanos, expiresAt - System.nanoTime()) / 3;
                renewal = LeaseTimer.after(Math.max(delay, leaseNanos / 30), () -> renew(leaseNanos, limitAt));
            }
        }
    }

    private void renew(long leaseNanos, long limitAt) {
        RuntimeException failure = null;
        long untilLimit = limitAt - System.nanoTime();
        try {
            extend(Math.min(leaseNanos, untilLimit));
            if (untilLimit <= leaseNanos) {
                return;
            }
        } catch (RuntimeException e) {
            // Redis may be back before the lease ends. If not, this is the cause of the loss.
            failure = e;
        }
        synchronized (monitor) {
            renewalFailure = failure;
        }
        keepRenewing(leaseNanos, limitAt);
    }

    private boolean extend(long nanos) {
        long until = System.nanoTime() + nanos;
        boolean owner = isHeld() && ownership.extend(nanos);
        synchronized (monitor) {
            if (!owner) {
                lose();
            } else if (isHeld() && until - expiresAt > 0) {
                expiresAt = until;
            }
            return isHeld();
        }
    }

    private void watchExpiry() {
        synchronized (monitor) {
            if (isHeld()) {
                expiryWatch = LeaseTimer.after(expiresAt - System.nanoTime(), this::watchExpiry);
            }
        }
    }

    private void lose() {
        if (state == State.HELD) {
            state = State.LOST;
            wasLost = true;
            cancelTimers();
            lossListeners.forEach(listener -> LeaseTimer.WORKERS.execute(listener));
        }
    }

    private State end() {
        synchronized (monitor) {
            State before = isHeld() ? State.HELD : state;
            state = State.ENDED;
            cancelTimers();
            return before;
        }
    }

    private void cancelTimers() {
        if (renewal != null) {
            renewal.cancel(false);
        }
        if (expiryWatch != null) {
            expiryWatch.cancel(false);
        }
    }

    private LeaseLostException lost() {
        LeaseLostException lost = new LeaseLostException(key);
        synchronized (monitor) {
            lost.initCause(renewalFailure);
        }
        return lost;
    }
}
