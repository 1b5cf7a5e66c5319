package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LibraryVersions;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FileChange;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.FixSummary;
import dev.cachelint.scanner.fix.Fixer;
import dev.cachelint.scanner.report.Hints;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every fixture, fixed: it compiles against the real jars, has no new finding, and is left alone by a second run. A
 * fixture named {@code fix-*} also pins its fixes in {@code safe.txt} and {@code review.txt}, which {@code
 * -Dcachelint.updateFixes=true} writes anew.
 */
class FixedFixturesTest {
    private static final Fixer REVIEW = new Fixer(true, false);

    /** Of the faults in one spread only the first is reported, so mending that may show a later one. */
    private static final Map<RuleId, Set<RuleId>> HIDDEN_BY = Map.of(
            RuleId.NARROW_JITTER, Set.of(RuleId.SEEDED_RANDOM, RuleId.CLOCK_MODULO_JITTER),
            RuleId.JITTER_DRAWN_ONCE, Set.of(RuleId.SEEDED_RANDOM, RuleId.CLOCK_MODULO_JITTER));

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("dev.cachelint.errorprone.harness.Fixture#all")
    void fixesCompileAndSettle(Fixture fixture) throws IOException {
        Workspace project = fixture.copyTo(folder);

        assertSound(fixture, project, Fixer.SAFE, "safe.txt");
        assertSound(fixture, project, REVIEW, "review.txt");
    }

    private void assertSound(Fixture fixture, Workspace project, Fixer fixer, String pinned) throws IOException {
        Target before = target(project);
        FixOutcome outcome = fixer.apply(before);

        assertThat(outcome.isComplete()).as("%s", outcome.skipped()).isTrue();
        if (fixture.toString().startsWith("fix-")) {
            assertPinned(outcome, fixture.folder().resolve(pinned));
        }
        if (!outcome.changes().isEmpty()) {
            project.javac()
                    .options(isJava8(fixture) ? new String[] {"--release", "8"} : new String[0])
                    .compile()
                    .assertPasses();
            assertOnlyFewerFindings(before.check(), outcome);
            assertThat(fixer.apply(target(project)).changes()).isEmpty();
        }
    }

    private static boolean isJava8(Fixture fixture) {
        return fixture.toString().startsWith("fix-");
    }

    private void assertPinned(FixOutcome outcome, Path file) throws IOException {
        Path base = folder.resolve("src/main/java/shop");
        FixSummary summary = new FixSummary(outcome, base, false, Hints.COMMAND_LINE);
        String actual = Stream.of(
                        summary.skipped(),
                        summary.totals(),
                        outcome.diff(base)
                                .text()
                                .lines()
                                .filter(line -> line.matches("[-+].*") && !line.startsWith("---"))
                                .toList())
                .flatMap(List::stream)
                .collect(Collectors.joining("\n", "", "\n"));
        if (Boolean.getBoolean("cachelint.updateFixes")) {
            Files.writeString(file, actual);
        }
        assertThat(actual).isEqualToNormalizingNewlines(Files.readString(file));
    }

    private static void assertOnlyFewerFindings(Report before, FixOutcome outcome) {
        for (FileChange change : outcome.changes()) {
            List<RuleId> fixed = outcome.applied().stream()
                    .filter(applied -> applied.path().equals(change.path()))
                    .map(FixOutcome.Applied::rule)
                    .toList();
            for (RuleId rule : RuleId.values()) {
                long unmasked = fixed.stream()
                        .filter(HIDDEN_BY.getOrDefault(rule, Set.of())::contains)
                        .count();
                assertThat(count(outcome.report(), change.path(), rule))
                        .as("%s in %s", rule.id(), change.after())
                        .isLessThanOrEqualTo(
                                count(before, change.path(), rule) - Collections.frequency(fixed, rule) + unmasked);
            }
        }
        Set<Path> changed = outcome.changes().stream().map(FileChange::path).collect(Collectors.toSet());
        assertThat(outcome.report().diagnostics())
                .filteredOn(left -> !changed.contains(left.place().path()))
                .map(Diagnostic::identity)
                .isSubsetOf(
                        before.diagnostics().stream().map(Diagnostic::identity).toList());
    }

    private static long count(Report report, Path file, RuleId rule) {
        return report.diagnostics().stream()
                .filter(found ->
                        found.place().path().equals(file) && found.finding().rule() == rule)
                .count();
    }

    private Target target(Workspace project) {
        Dependencies dependencies = project.clients() == Clients.OLD
                ? LibraryVersions.dependencies(Map.of(
                        "dev.cachelint:cache-lint-runtime", "",
                        "redis.clients:jedis", "2.9.0",
                        "org.springframework.data:spring-data-redis", "2.0.14.RELEASE"))
                : new Dependencies(EnumSet.allOf(Feature.class));
        Path main = folder.resolve("src/main/java");
        SourceSet sources =
                new SourceSet(Files.exists(main) ? main : folder, Origin.MAIN, Optional.empty(), dependencies);
        return Target.open(List.of(folder), reader -> reader.sourceSets(List.of(sources)))
                .get(0);
    }

    @Test
    void patchModeMakesTheSafeFixesAndNoOthers() {
        Workspace patched = Fixture.named("fix-random").copyTo(folder.resolve("patched"));
        Workspace fixed = Fixture.named("fix-random").copyTo(folder.resolve("fixed"));
        String rules = Stream.of(RuleId.values()).map(RuleId::id).collect(Collectors.joining(","));

        patched.javac().errorProne("-XepPatchChecks:" + rules, "-XepPatchLocation:IN_PLACE");
        FixOutcome outcome = Fixer.SAFE.apply(
                Target.open(List.of(fixed.root()), reader -> {}).get(0));

        assertThat(outcome.applied()).isNotEmpty();
        assertThat(outcome.skipped()).isNotEmpty();
        for (Path file : fixed.javaFiles("")) {
            String path = fixed.root().relativize(file).toString();
            assertThat(patched.read(path)).isEqualToIgnoringWhitespace(fixed.read(path));
        }
    }
}
