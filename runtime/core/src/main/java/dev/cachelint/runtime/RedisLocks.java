package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.UUID;

/**
 * Locks in Redis: taken by {@code SET NX PX} with a random owner token, and extended or released only by that owner.
 *
 * <p><b>A lease must be longer than the work</b>, or be {@linkplain #withRenewal() renewed}. A lock lives on one
 * primary, and Redis replicates later: after a failover the new primary may not know it, and two holders can overlap.
 * Where an overlap would corrupt data, let the database check as well. Locks are neither reentrant nor fair.
 *
 * <p>Acquiring throws {@link IllegalArgumentException} for a lease under 1 ms, {@link IllegalStateException} inside a
 * pipeline or {@code MULTI}, and the client's own exception when Redis fails. Instances are immutable, cheap to make,
 * need no closing, and are as thread-safe as their client.
 */
public final class RedisLocks {
    private static final Duration DEFAULT_RENEWAL_LIMIT = Duration.ofMinutes(10);

    private final RedisPort redis;
    private final Backoff backoff;
    private final long renewalLimitNanos;

    private RedisLocks(RedisPort redis, Backoff backoff, long renewalLimitNanos) {
        this.redis = requireNonNull(redis, "redis");
        this.backoff = requireNonNull(backoff, "backoff");
        this.renewalLimitNanos = renewalLimitNanos;
    }

    /** Returns locks that wait with {@link Backoff#exponential()} and are not renewed. */
    public static RedisLocks of(RedisPort redis) {
        return new RedisLocks(redis, Backoff.exponential(), 0);
    }

    /**
     * Releases a lock that was taken by hand: deletes {@code key} only if it holds {@code ownerToken}, in one step. Both
     * are encoded as the client encodes keys and values. It works on an interrupted thread.
     *
     * @return false if the key was gone or belonged to another owner
     */
    public static <K, V> boolean compareAndDelete(RedisAdapter<K, V> redis, K key, V ownerToken) {
        byte[] token = redis.encodeValue(requireNonNull(ownerToken, "ownerToken"));
        return new Ownership(redis, redis.encodeKey(requireNonNull(key, "key")), token).delete(true);
    }

    /** Returns a copy that waits with this backoff. */
    public RedisLocks withBackoff(Backoff backoff) {
        return new RedisLocks(redis, backoff, renewalLimitNanos);
    }

    /** Returns a copy that renews each lease for up to 10 minutes; see {@link #withRenewal(Duration)}. */
    public RedisLocks withRenewal() {
        return withRenewal(DEFAULT_RENEWAL_LIMIT);
    }

    /**
     * Returns a copy that renews each lease in the background after every third of it. A holder that crashes then
     * blocks others for one lease, and one that hangs, until the limit.
     *
     * @param limit the time since acquiring at which a renewed lease ends; a longer lease is not shortened
     * @throws IllegalStateException if the client is a single connection, which a background thread cannot share
     */
    public RedisLocks withRenewal(Duration limit) {
        if (!redis.isThreadSafe()) {
            throw new IllegalStateException("Renewal runs on another thread, which cannot share a single connection:"
                    + " make the adapter from a pool");
        }
        return new RedisLocks(redis, backoff, Durations.atLeastOneMilli(limit, "renewal limit"));
    }

    /**
     * Takes the lock, waiting within the limits of the backoff (by default 10 s). It never returns without the lock.
     *
     * @param lease how long Redis keeps the lock if it is not released
     * @throws LockUnavailableException if the wait ends first
     * @throws InterruptedException if the thread is interrupted; the lock is not held
     */
    public Lease acquire(LockKey key, Duration lease) throws InterruptedException {
        return acquire(key, lease, backoff);
    }

    /**
     * Takes the lock, waiting up to {@code maxWait}, however many attempts that takes. It never returns without the
     * lock.
     *
     * @param lease how long Redis keeps the lock if it is not released
     * @param maxWait replaces the backoff's limits; zero means one attempt
     * @throws LockUnavailableException if the wait ends first
     * @throws InterruptedException if the thread is interrupted; the lock is not held
     */
    public Lease acquire(LockKey key, Duration lease, Duration maxWait) throws InterruptedException {
        return acquire(key, lease, backoff.withMaxTime(maxWait).withMaxAttempts(Integer.MAX_VALUE));
    }

    /**
     * Takes the lock if it is free now.
     *
     * @param lease how long Redis keeps the lock if it is not released
     * @return empty if another holder has the lock, or if the whole lease passed before Redis answered
     */
    public Optional<Lease> tryAcquire(LockKey key, Duration lease) {
        long leaseNanos = Durations.atLeastOneMilli(lease, "lease");
        byte[] token = UUID.randomUUID().toString().getBytes(UTF_8);
        Ownership ownership = new Ownership(redis, key.toString().getBytes(UTF_8), token);
        long sentAt = System.nanoTime();
        if (!ownership.take(leaseNanos)) {
            return Optional.empty();
        }
        Lease taken = new Lease(key, ownership, sentAt + leaseNanos);
        if (!taken.isHeld()) {
            taken.release();
            return Optional.empty();
        }
        if (renewalLimitNanos > leaseNanos) {
            taken.keepRenewing(leaseNanos, sentAt + renewalLimitNanos);
        }
        return Optional.of(taken);
    }

    private Lease acquire(LockKey key, Duration lease, Backoff waiting) throws InterruptedException {
        if (Thread.interrupted()) {
            throw interrupted(key);
        }
        try {
            return waiting.retry(() -> tryAcquire(key, lease)).orElseThrow(() -> new LockUnavailableException(key));
        } catch (RuntimeException e) {
            // Each client has its own unchecked exception for an interrupt.
            if (Thread.interrupted()) {
                InterruptedException interrupted = interrupted(key);
                interrupted.initCause(e);
                throw interrupted;
            }
            throw e;
        }
    }

    private static InterruptedException interrupted(LockKey key) {
        return new InterruptedException("Interrupted while acquiring " + key);
    }
}
