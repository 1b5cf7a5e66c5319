package dev.cachelint.scanner;

import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.policy.settings.FailOn;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The outcome of a check.
 *
 * @param baselined the findings that the baseline excuses
 */
public record Report(
        List<Diagnostic> diagnostics,
        List<Diagnostic> baselined,
        List<Notice> notices,
        Supplier<List<TtlEntry>> inventoryMaker,
        Counts counts,
        FailOn failOn) {
    public static final Report EMPTY =
            new Report(List.of(), List.of(), List.of(), List::of, new Counts(0, 0, 0), FailOn.NEVER);

    /**
     * What the lists do not show.
     *
     * @param files those that were checked
     * @param skippedFiles tests, generated sources and excluded files
     */
    public record Counts(int files, int skippedFiles, int suppressed) {
        Counts plus(Counts other) {
            return new Counts(files + other.files, skippedFiles + other.skippedFiles, suppressed + other.suppressed);
        }
    }

    /** Every TTL. Few reports show it, so it is worked out on demand. */
    public List<TtlEntry> inventory() {
        return inventoryMaker.get();
    }

    /** Both reports as one, which fails on the stricter level. */
    public Report plus(Report other) {
        return new Report(
                concat(diagnostics, other.diagnostics),
                concat(baselined, other.baselined),
                concat(notices, other.notices),
                () -> concat(inventory(), other.inventory()),
                counts.plus(other.counts),
                failOn == FailOn.NEVER || other.failOn == FailOn.WARNING ? other.failOn : failOn);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** With another failing level than the settings'. */
    public Report failingOn(FailOn level) {
        return new Report(diagnostics, baselined, notices, inventoryMaker, counts, level);
    }

    public int count(Level level) {
        return (int) diagnostics.stream()
                .filter(diagnostic -> diagnostic.level() == level)
                .count();
    }

    /** Whether a finding is at or over the failing level. */
    public boolean fails() {
        return diagnostics.stream().anyMatch(diagnostic -> failOn.fails(diagnostic.level()));
    }

    /** Whether everything that was asked for could be checked. */
    public boolean isComplete() {
        return notices.stream().noneMatch(Notice::isError);
    }

    /** False when there was no Java file at all, not even a skipped one. */
    public boolean sawJava() {
        return counts.files() + counts.skippedFiles() > 0;
    }
}
