package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Both engines give exactly what each fixture's markers say. */
class FixturesTest {
    private static final String ALL = "dev.cachelint.errorprone.harness.Fixture#all";

    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource(ALL)
    void scanner(Fixture fixture) {
        Workspace project = fixture.copyTo(folder);
        assertMarkersHold(project, project.scan());
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void oldestErrorProne(Fixture fixture) {
        Workspace project = fixture.copyTo(folder);
        assertMarkersHold(project, project.javac().check().hits());
    }

    @ParameterizedTest
    @MethodSource(ALL)
    void newestErrorProne(Fixture fixture) {
        Workspace project = fixture.copyTo(folder);
        assertMarkersHold(project, project.javac().on(Toolchain.NEWEST).check().hits());
    }

    @Test
    void everyRuleHasAMarker() {
        assertThat(Fixture.all())
                .flatMap(fixture ->
                        fixture.copyTo(folder.resolve(fixture.toString())).expected())
                .map(Hit::rule)
                .containsAll(Stream.of(RuleId.values()).map(RuleId::id).toList());
    }

    /** Shows only the differences, which a long list would bury. */
    private static void assertMarkersHold(Workspace project, List<Hit> found) {
        List<Hit> extra = new ArrayList<>(found);
        List<String> differences = new ArrayList<>();
        for (Hit expected : project.expected()) {
            if (!extra.remove(expected)) {
                differences.add("missed " + expected);
            }
        }
        extra.forEach(hit -> differences.add("extra " + hit));
        assertThat(differences).isEmpty();
    }
}
