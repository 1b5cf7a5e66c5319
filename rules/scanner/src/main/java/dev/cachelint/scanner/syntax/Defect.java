package dev.cachelint.scanner.syntax;

/**
 * Why a file could not be read in full.
 *
 * @param line from 1, or 0 when it concerns the whole file
 */
public record Defect(int line, int column, String reason) {
    static Defect ofFile(String reason) {
        return new Defect(0, 0, reason);
    }

    static Defect at(String text, int offset, String reason) {
        Lines lines = new Lines(text);
        return new Defect(lines.line(offset), lines.column(offset), reason);
    }
}
