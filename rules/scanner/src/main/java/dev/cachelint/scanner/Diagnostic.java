package dev.cachelint.scanner;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import java.nio.file.Path;

/**
 * A finding that the user gets to see.
 *
 * @param identity tells it from the project's other findings, and stays when lines move
 * @param module the folder that holds its {@code src/main}, else the nearest build file's, else the project's root
 */
public record Diagnostic(Finding finding, Level level, String identity, Path module) {
    public LineRange place() {
        return LineRange.of(finding.location());
    }
}
