package dev.cachelint.runtime;

/** Thrown when the wait for a lock ends and another holder still has it. */
public final class LockUnavailableException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    LockUnavailableException(LockKey key) {
        super("Gave up waiting for " + key);
    }
}
