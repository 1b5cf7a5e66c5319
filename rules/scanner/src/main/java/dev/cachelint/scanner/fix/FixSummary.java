package dev.cachelint.scanner.fix;

import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.report.Wording;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An outcome in words, in parts so that a build tool can log each at its own level.
 *
 * @param reviewOption how the user asks for review fixes
 * @param baselinedOption how the user asks to fix the findings in the baseline
 */
public record FixSummary(FixOutcome outcome, Path base, boolean dryRun, String reviewOption, String baselinedOption) {
    public List<String> lines() {
        return Stream.of(applied(), skipped(), dependency(), totals())
                .flatMap(List::stream)
                .toList();
    }

    public List<String> applied() {
        return outcome.applied().stream()
                .map(each -> line(
                        each.path(),
                        each.line(),
                        (dryRun ? "would fix " : "fixed ") + each.rule().id() + ": "
                                + each.fix().title()
                                + (each.fix().isSafe()
                                        ? ""
                                        : " (review: "
                                                + String.join("; ", each.fix().reviewReasons()) + ")")))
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

    /** What to add to each module that lacks the runtime library. */
    public List<String> dependency() {
        List<String> lines = new ArrayList<>();
        Map<Boolean, List<Path>> byGradle = outcome.lackingRuntime().stream()
                .collect(Collectors.partitioningBy(
                        module -> buildFile(module).toString().contains("build.gradle")));
        byGradle.forEach((gradle, modules) -> {
            if (!modules.isEmpty()) {
                lines.add(Wording.printable("Some fixes call the runtime library. Add it to "
                        + modules.stream()
                                .map(module -> Wording.path(base, buildFile(module)))
                                .collect(Collectors.joining(", "))
                        + ":"));
                lines.addAll(declaration(gradle)
                        .formatted(Release.version())
                        .indent(2)
                        .lines()
                        .toList());
            }
        });
        return lines;
    }

    private static String declaration(boolean gradle) {
        return gradle ? "implementation(\"dev.cachelint:cache-lint-runtime:%s\")" : """
                <dependency>
                  <groupId>dev.cachelint</groupId>
                  <artifactId>cache-lint-runtime</artifactId>
                  <version>%s</version>
                </dependency>""";
    }

    private static Path buildFile(Path module) {
        return Stream.of("pom.xml", "build.gradle", "build.gradle.kts")
                .map(module::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(module);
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
            lines.add("Add " + reviewOption + " for the " + fixes(forReview) + " to review.");
        }
        if (outcome.baselined() > 0) {
            lines.add("Add " + baselinedOption + " for the " + fixes(outcome.baselined())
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
