package dev.cachelint.engine.policy.baseline;

/** A line of a baseline file cannot be read. */
public final class BaselineFormatException extends Exception {
    private static final long serialVersionUID = 1L;

    private final int line;

    BaselineFormatException(int line, String reason) {
        super(reason);
        this.line = line;
    }

    public int line() {
        return line;
    }
}
