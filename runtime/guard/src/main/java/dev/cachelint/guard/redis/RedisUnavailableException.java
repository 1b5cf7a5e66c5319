package dev.cachelint.guard.redis;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Redis gave no answer, or an error. Never reaches the application. */
public final class RedisUnavailableException extends Exception {
    private static final long serialVersionUID = 1;
    private static final int DEEPEST_CAUSE = 10;
    private static final Pattern REFUSAL =
            Pattern.compile("\\b(OOM|READONLY|NOREPLICAS|MISCONF|NOPERM|ACL)\\b|executing the script can't");
    private static final Pattern ACROSS_SLOTS = Pattern.compile("(?i)crossslot|same (hash ?)?slot|multiple hash slots");

    private final boolean silence;

    private RedisUnavailableException(String message, @Nullable Throwable cause, boolean silence) {
        // No stack trace: an outage makes one of these for each miss.
        super(message, cause, false, false);
        this.silence = silence;
    }

    static RedisUnavailableException silence(String message) {
        return new RedisUnavailableException(message, null, true);
    }

    // Spring wraps the server's words in its own.
    static RedisUnavailableException error(Throwable failure) {
        StringBuilder message = new StringBuilder(failure.toString());
        Throwable cause = failure.getCause();
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            if (cause.getMessage() != null && message.indexOf(cause.getMessage()) < 0) {
                message.append(": ").append(cause.getMessage());
            }
        }
        return new RedisUnavailableException(message.toString(), failure, false);
    }

    public boolean isSilence() {
        return silence;
    }

    /** Returns whether Redis is there, and will not do it: it is full, read-only or short of replicas, or an ACL bars it. */
    public boolean isRefusal() {
        return REFUSAL.matcher(String.valueOf(getMessage())).find();
    }

    /** Returns whether a Cluster or its client refused keys of several slots. */
    public boolean isAcrossSlots() {
        return ACROSS_SLOTS.matcher(String.valueOf(getMessage())).find();
    }
}
