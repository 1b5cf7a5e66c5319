package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.configuration.SearchedConfiguration;
import dev.cachelint.engine.Linter;
import dev.cachelint.errorprone.harness.Checkout;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The build rewrites the lambdas and records of the jars that Error Prone loads (LinkAhead.java). */
class LinkedChecksIT {
    @ParameterizedTest
    @ValueSource(classes = {Checks.class, Linter.class, SearchedConfiguration.class})
    void everyClassPassesTheVerifier(Class<?> inJar) throws Exception {
        List<String> names = new ArrayList<>();
        // Stricter than ZipFile, and what some build tools use.
        try (ZipInputStream jar = new ZipInputStream(
                inJar.getProtectionDomain().getCodeSource().getLocation().openStream())) {
            for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                if (entry.getName().matches("dev/cachelint/[\\w/$]+\\.class")) {
                    names.add(entry.getName().replace(".class", "").replace('/', '.'));
                }
            }
        }

        assertThat(names).anyMatch(name -> name.contains("$$Linked"));
        for (String name : names) {
            assertThat(Class.forName(name).getProtectionDomain()).isSameAs(inJar.getProtectionDomain());
        }
    }

    @ParameterizedTest
    @EnumSource
    void theJarsFindWhatTheSampleMarks(Toolchain toolchain, @TempDir Path folder) {
        Workspace sample = new Workspace(folder).copy(Checkout.REPOSITORY.resolve("samples/errorprone"));

        assertThat(sample.javac().on(toolchain).check().hits())
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(sample.expected());
    }
}
