package dev.cachelint.scanner.syntax;

/** The text is not Java, or is past a limit. */
final class Unparsable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final int offset;
    final String reason;

    Unparsable(int offset, String reason) {
        super(reason, null, false, false);
        this.offset = offset;
        this.reason = reason;
    }
}
