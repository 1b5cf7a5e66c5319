package dev.cachelint.maven;

import static dev.cachelint.maven.Projects.FIXTURES;
import static dev.cachelint.maven.Projects.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Both engines gate a separate project, from the installed artifacts. */
class FiveFaultsIT {
    @TempDir
    Path project;

    @ParameterizedTest
    @EnumSource
    void oneShortClassFailsUntilItIsCorrected(Maven maven) throws Exception {
        Projects.copy(FIXTURES.resolve("five-faults"), project);
        Projects.copy(SAMPLES.resolve("errorprone/.mvn"), project.resolve(".mvn"));
        List<String> faults = Projects.expected(project);

        maven.run(project, "cache-lint:check").fails("5 errors").finds(faults);
        assertThat(project.resolve("target")).doesNotExist();
        maven.run(project, "compile").fails().compilerFinds(faults);

        Projects.copy(FIXTURES.resolve("five-faults-corrected"), project);
        maven.run(project, "cache-lint:check compile")
                .passes("Checked 1 file: no findings.")
                .compilerFinds(List.of());
    }

    @Test
    void theErrorProneSampleFailsAtItsMarkers() throws Exception {
        Projects.copy(SAMPLES.resolve("errorprone"), project);
        Maven.V3_9.run(project, "compile").fails().compilerFinds(Projects.expected(project));
    }
}
