package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What Lombok adds or rewrites changes no finding. */
class LombokTest {
    @ParameterizedTest
    @EnumSource
    void findingsAreThoseOfTheTextAsWritten(Toolchain toolchain, @TempDir Path folder) {
        Workspace project = new Workspace(folder).copy(Path.of("src/test/resources/lombok"));
        assertThat(project.javac().on(toolchain).check().hits())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(project.expected())
                .containsExactlyInAnyOrderElementsOf(project.scan());
    }
}
