package dev.cachelint.guard;

import org.jspecify.annotations.Nullable;

/** Redis gave no answer, or an error. Never reaches the application. */
final class RedisUnavailableException extends Exception {
    private static final long serialVersionUID = 1;

    RedisUnavailableException(String message, @Nullable Throwable cause) {
        // No stack trace: an outage makes one of these for each miss.
        super(message, cause, false, false);
    }
}
