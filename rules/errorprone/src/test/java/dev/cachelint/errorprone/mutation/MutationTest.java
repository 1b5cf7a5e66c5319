package dev.cachelint.errorprone.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.declaration.CtType;

/**
 * Rewrites that keep the meaning keep the findings, and planted faults are found. {@code -Dcachelint.seed=N} picks
 * other rewrites, and {@code -Dcachelint.rounds=N} tries that many seeds. A failure leaves its project on disk.
 */
class MutationTest {
    private static final long FIRST_SEED = Long.getLong("cachelint.seed", 1);
    private static final int ROUNDS = Integer.getInteger("cachelint.rounds", 1);

    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path folder;

    static LongStream seeds() {
        return LongStream.range(FIRST_SEED, FIRST_SEED + ROUNDS);
    }

    static Stream<Arguments> fixturesAndSeeds() {
        return seeds().boxed().flatMap(seed -> Fixture.all().stream().map(fixture -> Arguments.of(fixture, seed)));
    }

    @ParameterizedTest(name = "{0}, seed {1}")
    @MethodSource("fixturesAndSeeds")
    void rewritesKeepTheFindings(Fixture fixture, long seed) {
        assertRewritesKeepFindings(fixture.copyTo(folder), seed);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void plantedFaultsAreFound(long seed) {
        Workspace clean = Fixture.named("rewritten-clean").copyTo(folder.resolve("clean"));
        assertThat(clean.scan()).isEmpty();
        Workspace planted = new Workspace(folder.resolve("planted"));
        Map<String, String> faults = new TreeMap<>();
        for (CtType<?> type : Model.typesOf(clean)) {
            for (CtInvocation<?> call : new Draft(type).all(CtInvocation.class)) {
                for (RuleId rule : RuleId.values()) {
                    Draft draft = new Draft(type);
                    if (Faults.plant(rule, call, draft)) {
                        String home = "fault" + faults.size();
                        String path = home + "/" + draft.file().getFileName();
                        planted.write(path, draft.result().replace("package clean;", "package " + home + ";"));
                        faults.put(path, rule.id());
                    }
                }
            }
        }
        assertThat(faults.values())
                .containsAll(Stream.of(RuleId.values()).map(RuleId::id).toList());
        assertThat(planted.scan().stream().map(hit -> Map.entry(hit.path(), hit.rule())))
                .containsExactlyInAnyOrderElementsOf(faults.entrySet());
        assertRewritesKeepFindings(planted, seed);
    }

    /** Each rewrite works on the result of the last. Error Prone then compiles the whole, and must agree. */
    private static void assertRewritesKeepFindings(Workspace project, long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<Rewrite> rewrites = new ArrayList<>(List.of(Rewrite.values()));
        Collections.shuffle(rewrites, random);
        List<String> differences = new ArrayList<>();
        List<Hit> before = atOrigins(project, project.scan());
        int changes = 0;
        for (Rewrite rewrite : rewrites) {
            changes += rewrite.applyTo(project, random);
            List<Hit> after = atOrigins(project, project.scan());
            differences.addAll(describe(project, rewrite + " lost", before, after));
            differences.addAll(describe(project, rewrite + " added", after, before));
            before = after;
        }
        List<Hit> compiled = atOrigins(project, project.javac().check().hits());
        differences.addAll(describe(project, "Error Prone lost", before, compiled));
        differences.addAll(describe(project, "Error Prone added", compiled, before));
        assertThat(changes).isPositive();
        assertThat(differences)
                .withFailMessage("Seed %d, in %s:%n%s", seed, project.root(), String.join("\n", differences))
                .isEmpty();
    }

    private static List<Hit> atOrigins(Workspace project, List<Hit> hits) {
        return hits.stream()
                .map(hit -> new Hit(hit.path(), Draft.origin(project.read(hit.path()), hit.line()), hit.rule()))
                .toList();
    }

    /** The hits that only the first list has, each with the code that its line has become. */
    private static List<String> describe(Workspace project, String what, List<Hit> these, List<Hit> others) {
        List<Hit> only = new ArrayList<>(these);
        others.forEach(only::remove);
        List<String> lines = new ArrayList<>();
        for (Hit hit : only) {
            lines.add(what + " " + hit);
            String text = project.read(hit.path());
            List<String> code = text.lines().toList();
            IntStream.rangeClosed(1, code.size())
                    .filter(line -> Draft.origin(text, line) == hit.line())
                    .forEach(line -> lines.add("    " + code.get(line - 1).strip()));
        }
        return lines;
    }
}
