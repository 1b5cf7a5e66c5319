package dev.cachelint.errorprone;

import static dev.cachelint.errorprone.Products.FIXED_TTL;
import static dev.cachelint.errorprone.Products.PATH;
import static dev.cachelint.errorprone.Products.SEEDED_RANDOM;
import static dev.cachelint.errorprone.Products.TEXT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Error Prone honours the same settings, suppressions and baseline as the scanner. */
class SettingsTest {
    @TempDir
    Path folder;

    private static void assertBothReport(Workspace project, Hit... hits) {
        assertThat(project.javac().check().hits()).containsExactlyInAnyOrder(hits);
        assertThat(project.scan()).containsExactlyInAnyOrder(hits);
    }

    @Test
    void anAnnotationSuppressesItsRule() {
        assertBothReport(
                new Workspace(folder)
                        .write(PATH, TEXT.replace("void store", "@SuppressWarnings(\"FixedTtl\") void store")),
                SEEDED_RANDOM);
    }

    @Test
    void anAnnotationOnTheClassSuppressesItsRule() {
        assertBothReport(
                new Workspace(folder).write(PATH, TEXT.replace("class ", "@SuppressWarnings(\"SeededRandom\") class ")),
                FIXED_TTL);
    }

    @Test
    void suppressingAllHidesNothing() {
        assertBothReport(
                new Workspace(folder).write(PATH, TEXT.replace("class ", "@SuppressWarnings(\"all\") class ")),
                FIXED_TTL,
                SEEDED_RANDOM);
    }

    @Test
    void aCommentSuppressesItsRule() {
        assertBothReport(
                new Workspace(folder)
                        .write(PATH, TEXT.replace("json);", "json); // cache-lint:ignore FixedTtl agreed")),
                SEEDED_RANDOM);
    }

    @Test
    void patternsChooseFiles() {
        assertBothReport(Products.in(folder).settings("exclude = **/Products.java"));
        assertBothReport(Products.in(folder).settings("include = src/main"), FIXED_TTL, SEEDED_RANDOM);
    }

    @Test
    void aDeadlineWordQuietsItsKeys() {
        assertBothReport(Products.in(folder).settings("deadline-words = product"), SEEDED_RANDOM);
    }

    @ParameterizedTest
    @CsvSource({"src/test/java/Products.java, tests", "target/generated-sources/idl/Products.java, generated"})
    void testsAndGeneratedSourcesAreSkippedUnlessAskedFor(String path, String key) {
        Workspace project = new Workspace(folder).write(path, TEXT);
        assertThat(project.javac().check().hits()).isEmpty();
        assertThat(project.settings(key + " = true").javac().check().hits()).hasSize(2);
    }

    @Test
    void aClassMarkedGeneratedIsSkipped() {
        assertBothReport(new Workspace(folder)
                .write(PATH, TEXT.replace("class ", "@javax.annotation.processing.Generated(\"idl\") class ")));
    }

    @Test
    void theScannersBaselineExcusesOldFindingsButNoSecondCopy() {
        Workspace project = Products.in(folder);
        project.write(
                Baseline.FILE_NAME,
                Project.open(folder).acceptFindings(List.of(folder)).after().text());
        assertBothReport(project);

        String write = "jedis.setex(\"product:\" + id, 3600, json);";
        project.write(PATH, "\n" + TEXT.replace(write, write + "\n" + write));
        assertBothReport(project, new Hit(PATH, 10, "FixedTtl"));
    }

    @Test
    void theBaselineFollowsAFileThatIsMovedAndRenamed() throws IOException {
        Workspace project = Products.in(folder);
        Project.open(folder).acceptFindings(List.of(folder)).save();
        Files.delete(folder.resolve(PATH));

        assertBothReport(project.write("moved/Goods.java", TEXT.replace("class Products", "class Goods")));
    }

    @ParameterizedTest
    @EnumSource
    void badSettingsAreOneErrorWithTheirLine(Toolchain toolchain) {
        Workspace project =
                Products.in(folder).write("Other.java", "class Other {}").settings("\nrule.FixedTtll = off");
        Outcome outcome = project.javac().on(toolchain).check();
        assertThat(outcome.status()).isOne();
        assertThat(outcome.output())
                .startsWith("error: [cache-lint] " + folder.resolve(Settings.FILE_NAME) + ":2: ")
                .contains("'FixedTtl'", "1 error");
    }

    @Test
    void aBadBaselineIsAnErrorWithItsLine() {
        Outcome outcome = Products.in(folder)
                .write(Baseline.FILE_NAME, "version 9")
                .javac()
                .check();
        assertThat(outcome.status()).isOne();
        assertThat(outcome.output()).contains("cache-lint.baseline:1: ", "upgrade");
    }
}
