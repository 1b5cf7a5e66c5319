package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.policy.settings.Settings;
import dev.cachelint.errorprone.harness.Checkout;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** {@code samples/errorprone}, compiled module by module as Maven does. */
class SampleTest {
    private static final String FLAGS = "-Xep:StringConcatToTextBlock:OFF";

    private Workspace sample;

    @BeforeEach
    void copy(@TempDir Path folder) {
        sample = new Workspace(folder).copy(Checkout.REPOSITORY.resolve("samples/errorprone"));
    }

    private List<Hit> compile(Toolchain toolchain) {
        Outcome store = sample.javac()
                .on(toolchain)
                .only("store")
                .into("store/target/classes")
                .errorProne(FLAGS);
        assertThat(store.hits()).isEmpty();
        return sample.javac()
                .on(toolchain)
                .only("catalog")
                .seeing("store/target/classes")
                .into("catalog/target/classes")
                .errorProne(FLAGS)
                .hits();
    }

    @ParameterizedTest
    @EnumSource
    void withTheRowsBothEnginesAgree(Toolchain toolchain) {
        assertThat(compile(toolchain))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(sample.expected())
                .containsExactlyInAnyOrderElementsOf(sample.scan());
    }

    @Test
    void withoutTheRowsErrorProneFindsLessAndTheScannerTheSame() {
        sample.settings("");
        assertThat(compile(Toolchain.OLDEST))
                .isSubsetOf(sample.expected())
                .hasSizeLessThan(sample.expected().size());
        assertThat(sample.scan()).containsExactlyInAnyOrderElementsOf(sample.expected());
    }

    @Test
    void theRowsAreThoseThatTheScannerInfers() {
        List<String> declared = Settings.load(sample.root()).knowledge().wrappers().stream()
                .map(Row::toString)
                .toList();
        assertThat(Project.open(sample.settings("").root()).analysis().wrappers())
                .isEqualTo(declared);
    }
}
