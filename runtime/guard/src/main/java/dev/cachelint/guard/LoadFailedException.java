package dev.cachelint.guard;

/** The loader threw, or its value could not pass through the codec. The cause is that exception. Nothing was cached. */
public final class LoadFailedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public LoadFailedException(String message, Throwable cause) {
        super(message, cause);
    }
}
