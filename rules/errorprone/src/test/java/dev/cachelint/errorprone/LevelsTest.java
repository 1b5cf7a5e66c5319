package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The settings file sets a rule's level, and Error Prone's options win over it. */
class LevelsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ''                      | ''                      | error
        ''                      | -Xep:FixedTtl:WARN      | warning
        ''                      | -Xep:FixedTtl:OFF       | off
        ''                      | -XepAllErrorsAsWarnings | warning
        rule.FixedTtl = warning | ''                      | warning
        rule.FixedTtl = warning | -Xep:FixedTtl:ERROR     | error
        rule.FixedTtl = warning | -XepDisableAllWarnings  | off
        rule.FixedTtl = error   | -Xep:FixedTtl:WARN      | warning
        rule.FixedTtl = off     | ''                      | off
        rule.FixedTtl = off     | -Xep:FixedTtl:ERROR     | off
        fail-on = never         | ''                      | warning
        """)
    void level(String settings, String flag, String level) {
        Workspace project = Products.in(folder).settings(settings);
        for (Toolchain toolchain : Toolchain.values()) {
            Outcome outcome = project.javac().on(toolchain).check("-Xep:SeededRandom:OFF", flag);
            assertThat(outcome.status()).isEqualTo(level.equals("error") ? 1 : 0);
            if (level.equals("off")) {
                assertThat(outcome.hits()).isEmpty();
            } else {
                assertThat(outcome.output()).contains("Products.java:8: " + level + ": [FixedTtl]");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"rule.FixedSingleKeyTtl = error", "fail-on = warning"})
    void aWarningCanBeMadeToFail(String settings) {
        Workspace project = new Workspace(folder).write(Products.PATH, Products.TEXT.replace(" + id", ""));
        assertThat(project.javac().check().output()).contains("warning: [FixedSingleKeyTtl]");
        assertThat(project.settings(settings).javac().check().output()).contains("error: [FixedSingleKeyTtl]");
    }
}
