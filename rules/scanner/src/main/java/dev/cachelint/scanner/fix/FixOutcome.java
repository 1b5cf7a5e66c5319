package dev.cachelint.scanner.fix;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.scanner.Report;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a run of the fixer did, or in a dry run would do. Lines are those of the files as they are on disk afterwards.
 *
 * @param unfixable how many findings are left that have no fix
 * @param baselined how many findings with a fix were left alone because they are in the baseline
 * @param changes of the sources and the build files
 * @param dependencies the modules that got the runtime library, or need it for a fix
 * @param report the check of the files as they are on disk afterwards
 */
public record FixOutcome(
        List<Applied> applied,
        List<Skipped> skipped,
        int unfixable,
        int baselined,
        List<FileChange> changes,
        List<Dependency> dependencies,
        Report report) {
    public static final FixOutcome EMPTY =
            new FixOutcome(List.of(), List.of(), 0, 0, List.of(), List.of(), Report.EMPTY);

    public record Applied(RuleId rule, Path path, int line, Fix fix) {}

    public record Skipped(RuleId rule, Path path, int line, Fix fix, Cause cause, String reason) {}

    /**
     * A module that got the runtime library, or needs it.
     *
     * @param buildFile or the module's folder, where it has none
     * @param obstacle why it could not be added; empty if it was, or if nobody asked
     */
    public record Dependency(Path buildFile, boolean added, String obstacle) {}

    public enum Cause {
        /** The fix calls the runtime library, and would not compile without it. */
        DEPENDENCY,
        /** The fix needs review, which was not asked for. */
        REVIEW,
        /** It would rewrite the code of a suppressed or baselined finding. */
        ACCEPTED,
        /** The file lies outside the project's root, as behind a link. */
        OUTSIDE,
        /** The file could not be replaced safely. */
        FILE
    }

    public FixOutcome plus(FixOutcome other) {
        return new FixOutcome(
                concat(applied, other.applied),
                concat(skipped, other.skipped),
                unfixable + other.unfixable,
                baselined + other.baselined,
                concat(changes, other.changes),
                concat(dependencies, other.dependencies),
                report.plus(other.report));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    /** Whether every file could be read, and every file that had fixes could take them. */
    public boolean isComplete() {
        return report.isComplete() && skipped.stream().noneMatch(each -> each.cause == Cause.FILE);
    }

    /** The changes for {@code git apply}, to be run in {@link UnifiedDiff#folder}. */
    public UnifiedDiff diff(Path base) {
        return new UnifiedDiff(changes, base);
    }
}
