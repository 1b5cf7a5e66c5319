package dev.cachelint.audit;

/** The audit cannot go on. The message is for the user, and never holds the password. */
public final class AuditException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    AuditException(String message) {
        super(message);
    }

    AuditException(String message, Throwable cause) {
        super(message + " (" + cause + ")", cause);
    }
}
