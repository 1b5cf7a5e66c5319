package dev.cachelint.engine;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;

/**
 * What one run found.
 *
 * @param findings by file and position
 * @param inventory every TTL, by file and position
 * @param wrappers the inferred wrappers, as sorted rows in the catalogue's notation
 * @param failures files whose analysis broke; the others were still checked
 */
public record Analysis(
        List<Finding> findings, List<TtlEntry> inventory, List<String> wrappers, List<Failure> failures) {
    public record Failure(SourceFile file, Throwable cause) {}
}
