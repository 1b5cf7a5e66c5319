package dev.cachelint.scanner;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;

/**
 * A finding that the user gets to see.
 *
 * @param identity tells it from the project's other findings, and stays when lines move
 */
public record Diagnostic(Finding finding, Level level, String identity) {
    public Place place() {
        return Place.of(finding.location());
    }
}
