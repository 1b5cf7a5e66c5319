package dev.cachelint.cli;

/** Ends a command with this message and {@link ExitStatus#TROUBLE}. */
public final class CannotRun extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public CannotRun(String message) {
        super(message);
    }

    public CannotRun(String message, Throwable cause) {
        super(message + " (" + cause + ")", cause);
    }
}
