package dev.cachelint.configuration;

/**
 * Why a file was left out. It quotes nothing, since any line may hold a password.
 *
 * @param offset where in the text
 */
public record SyntaxError(int offset, String reason) {
    /** Ends the parsing of a file. */
    static final class Found extends Exception {
        private static final long serialVersionUID = 1;

        private final int offset;

        Found(int offset, String reason) {
            super(reason, null, false, false);
            this.offset = offset;
        }

        SyntaxError error() {
            return new SyntaxError(offset, String.valueOf(getMessage()));
        }
    }
}
