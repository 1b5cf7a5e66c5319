package dev.cachelint.engine;

import dev.cachelint.engine.analysis.operation.Failures;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.source.SourceFile;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * What one run found. The inventory and the wrappers are worked out when asked for.
 *
 * @param findings by file and position
 * @param failures the methods and files that could not be analysed; the others were still checked
 */
public record Analysis(
        List<Finding> findings,
        List<Failures.Failure> failures,
        Function<Predicate<SourceFile>, List<TtlEntry>> inventoryMaker,
        Supplier<List<String>> wrapperMaker) {
    /** Every TTL of some files, by file and position. */
    public List<TtlEntry> inventory(Predicate<SourceFile> inScope) {
        return inventoryMaker.apply(inScope);
    }

    /** The inferred wrappers, as sorted rows in the catalogue's notation. */
    public List<String> wrappers() {
        return wrapperMaker.get();
    }
}
