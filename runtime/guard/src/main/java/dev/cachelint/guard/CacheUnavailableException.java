package dev.cachelint.guard;

/** The cache has no value for a key, and gave up on loading one. */
public final class CacheUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Why the cache gave up. A fallback, where there is one, answers all but {@link #INTERRUPTED}. */
    public enum Reason {
        /** The most loads allowed were running, and none ended in time. */
        LIMIT_REACHED,
        /** Too many recent loads failed or were slow. */
        BREAKER_OPEN,
        /** Another caller's load of this key did not end in time. */
        WAIT_TIMED_OUT,
        /** The thread was interrupted. Its interrupt flag is set. */
        INTERRUPTED
    }

    private final Reason reason;

    public CacheUnavailableException(String cache, Reason reason) {
        super("The cache " + cache + " has no value to serve: " + explain(reason));
        this.reason = reason;
    }

    /** Sets the flag again that an {@link InterruptedException} has cleared. */
    public static CacheUnavailableException interrupted(String cache) {
        Thread.currentThread().interrupt();
        return new CacheUnavailableException(cache, Reason.INTERRUPTED);
    }

    public Reason reason() {
        return reason;
    }

    private static String explain(Reason reason) {
        return switch (reason) {
            case LIMIT_REACHED -> "its limit on concurrent loads is reached";
            case BREAKER_OPEN -> "its breaker is open, because loads have been failing or slow";
            case WAIT_TIMED_OUT -> "another caller's load of the key did not end in time";
            case INTERRUPTED -> "the thread was interrupted";
        };
    }
}
