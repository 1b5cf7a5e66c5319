package dev.cachelint.boot.cache;

import dev.cachelint.guard.tiers.Reservation;
import dev.cachelint.guard.value.ValueCoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A miss that its caller is about to make good, by running the cached method. */
final class Load implements AutoCloseable {
    // Its caller may have given up on a future unseen. This is less than the stall that refuses those who queue.
    private static final Duration LONGEST_FUTURE = Duration.ofSeconds(3);

    private final Guard guard;
    private final ByteBuffer key;
    private final Reservation<ByteBuffer, Object> reservation;
    private final @Nullable PendingChanges transaction;
    private final Thread thread = Thread.currentThread();
    private @Nullable Runnable takeBackPermit;
    private volatile boolean ended;
    private volatile boolean handedOver;

    Load(Guard guard, ByteBuffer key, Reservation<ByteBuffer, Object> reservation) {
        this.guard = guard;
        this.key = key;
        this.reservation = reservation;
        transaction = CacheTransaction.join(guard);
        takeBackPermit = reservation.lendPermit();
    }

    boolean isOf(Guard other, ByteBuffer otherKey) {
        return guard.equals(other) && key.equals(otherKey);
    }

    /** Notes that the method has returned a future. One that never completes does not keep its permit for good. */
    void awaitFuture(CompletableFuture<?> future) {
        leaveThread();
        var unused = future.handle((value, failure) -> false)
                .completeOnTimeout(true, LONGEST_FUTURE.toNanos(), TimeUnit.NANOSECONDS)
                .thenAccept(overdue -> {
                    if (overdue) {
                        reservation.giveBackPermit();
                    }
                });
    }

    boolean hasEnded() {
        return ended;
    }

    private void leaveThread() {
        if (Thread.currentThread().equals(thread) && takeBackPermit != null) {
            takeBackPermit.run();
            takeBackPermit = null;
        }
    }

    void ended(@Nullable Throwable failure) {
        leaveThread();
        ended = true;
        reservation.loaded(failure);
    }

    /** Returns an older value to serve in place of a failure, if there is one that this caller may see. */
    @Nullable
    Object rescue(Throwable failure) {
        return transaction != null && transaction.hides(key) ? null : reservation.rescue(failure);
    }

    /** Returns whether the fence refused the result, since the key was written or evicted meanwhile. */
    boolean wasOvertaken() {
        return reservation.wasOvertaken();
    }

    /** Offers the result to the cache. Returns false if this load has had its result already. */
    boolean fill(Object stored) {
        if (handedOver) {
            return false;
        }
        ValueCoder.Encoded<Object> value = guard.encode(key, stored);
        handedOver = true;
        if (value == null) {
            reservation.close();
        } else if (transaction == null) {
            reservation.fill(value);
        } else if (transaction.equals(CacheTransaction.find(guard))) {
            transaction.fill(key, reservation, value);
        } else {
            // A future has completed away from the transaction, whose outcome is not known here.
            reservation.close();
        }
        return true;
    }

    @Override
    public void close() {
        ended = true;
        leaveThread();
        if (!handedOver) {
            handedOver = true;
            reservation.close();
        }
    }
}
