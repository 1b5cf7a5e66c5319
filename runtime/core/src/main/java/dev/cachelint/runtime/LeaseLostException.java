package dev.cachelint.runtime;

/** Thrown when a holder no longer has its lock, so that some of its work may have run beside another holder's. */
public final class LeaseLostException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LeaseLostException(LockKey key) {
        super("The lease on " + key + " is no longer held, and another holder may have run meanwhile."
                + " Make the lease longer than the work, or use RedisLocks.withRenewal()");
    }
}
