package dev.cachelint.engine;

import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Supplier;

/**
 * What one run found. The inventory and the wrappers are worked out when first asked for.
 *
 * @param findings by file and position
 * @param failures the methods and files that could not be analysed; the others were still checked
 * @param survivesEdit whether the findings and failures surely stay when a file is replaced by a new text of it
 */
public record Analysis(
        List<Finding> findings,
        List<Failures.Failure> failures,
        Supplier<List<TtlEntry>> inventoryMaker,
        Supplier<List<String>> wrapperMaker,
        BiPredicate<SourceFile, SourceFile> survivesEdit) {
    /** Every TTL, by file and position. */
    public List<TtlEntry> inventory() {
        return inventoryMaker.get();
    }

    /** The inferred wrappers, as sorted rows in the catalogue's notation. */
    public List<String> wrappers() {
        return wrapperMaker.get();
    }
}
