package dev.cachelint.scanner.fix;

import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.report.Hints;
import dev.cachelint.scanner.report.Wording;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An outcome in words, in parts so that a build tool can log each at its own level.
 */
public record FixSummary(FixOutcome outcome, Path base, boolean dryRun, Hints hints) {
    public List<String> lines() {
        return Stream.of(applied(), skipped(), dependency(), totals())
                .flatMap(List::stream)
                .toList();
    }

    public List<String> applied() {
        Stream<String> added = outcome.dependencies().stream()
                .filter(FixOutcome.Dependency::added)
                .map(each -> Wording.printable(Wording.path(base, each.buildFile())
                        + (dryRun ? ": would add" : ": added") + " the runtime library"));
        return Stream.concat(
                        added,
                        outcome.applied().stream()
                                .map(each -> line(
                                        each.path(),
                                        each.line(),
                                        (dryRun ? "would fix " : "fixed ")
                                                + each.rule().id() + ": "
                                                + each.fix().title()
                                                + (each.fix().isSafe()
                                                        ? ""
                                                        : " (review: "
                                                                + String.join(
                                                                        "; ",
                                                                        each.fix()
                                                                                .reviewReasons()) + ")"))))
                .toList();
    }

    public List<String> skipped() {
        return outcome.skipped().stream()
                .map(each -> line(
                        each.path(),
                        each.line(),
                        "skipped " + each.rule().id()
                                + (each.cause() == FixOutcome.Cause.REVIEW ? ", for review: " : ": ") + each.reason()))
                .toList();
    }

    private String line(Path path, int line, String text) {
        return Wording.printable(Wording.path(base, path) + ":" + line + ": " + text);
    }

    /** How the modules that need the runtime library can get it. */
    public List<String> dependency() {
        List<String> lines = new ArrayList<>();
        List<String> unasked = new ArrayList<>();
        for (FixOutcome.Dependency each : outcome.dependencies()) {
            String file = Wording.path(base, each.buildFile());
            if (!each.obstacle().isEmpty()) {
                lines.add(Wording.printable(file + ": could not add the runtime library: " + each.obstacle()));
                RuntimeDependency.declaration(each.buildFile()).forEach(line -> lines.add("  " + line));
            } else if (!each.added()) {
                unasked.add(file);
            }
        }
        if (!unasked.isEmpty()) {
            lines.add(Wording.printable("Some fixes call the runtime library. Add " + hints.addDependency()
                    + " to declare it in " + String.join(", ", unasked) + "."));
        }
        return lines;
    }

    public List<String> totals() {
        List<String> lines = new ArrayList<>();
        lines.add(
                (dryRun ? "Would apply " : "Applied ") + fixes(outcome.applied().size()) + " in "
                        + Wording.count(outcome.changes().size(), "file") + "; "
                        + outcome.skipped().size() + " skipped; "
                        + Wording.count(outcome.unfixable(), "finding") + " with no fix.");
        long forReview = outcome.skipped().stream()
                .filter(each -> each.cause() == FixOutcome.Cause.REVIEW)
                .count();
        if (forReview > 0) {
            lines.add("Add " + hints.review() + " for the " + fixes(forReview) + " to review.");
        }
        if (outcome.baselined() > 0) {
            lines.add("Add " + hints.baselined() + " for the " + fixes(outcome.baselined())
                    + " of findings in the baseline.");
        }
        long stale = outcome.report().notices().stream()
                .filter(notice -> notice.kind() == Notice.Kind.STALE_BASELINE_ENTRY)
                .count();
        if (stale > 0) {
            lines.add("The baseline has " + Wording.count((int) stale, "entry") + " to prune.");
        }
        return lines;
    }

    private static String fixes(long number) {
        return number + (number == 1 ? " fix" : " fixes");
    }
}
