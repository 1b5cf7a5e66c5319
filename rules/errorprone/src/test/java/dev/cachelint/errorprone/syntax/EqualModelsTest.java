package dev.cachelint.errorprone.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.SecondJdk;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** javac and JavaParser give equal models, positions included. */
class EqualModelsTest {
    private static final Path SAMPLES = Path.of("src/test/resources/syntax");

    private final Parser parser = new Parser();

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void java17(String lineEnd) throws IOException {
        Path file = SAMPLES.resolve("java17/Everything.java");
        assertThat(Comparison.difference(file, Files.readString(file).replace("\n", lineEnd), parser))
                .isEmpty();
    }

    @Test
    void java25() throws IOException {
        assertThat(SecondJdk.run(Comparison.class, SAMPLES.toString())).isEqualToIgnoringNewLines("3 files compared");
    }

    @ParameterizedTest
    @MethodSource("dev.cachelint.errorprone.harness.Fixture#all")
    void fixtures(Fixture fixture, @TempDir Path folder) throws IOException {
        for (Path file : fixture.copyTo(folder).javaFiles("")) {
            assertThat(Comparison.difference(file, Files.readString(file), parser))
                    .as("%s", file)
                    .isEmpty();
            assertSameInParts(file);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"java17/Everything.java", "java25/Compact.java", "java25/Patterns.java"})
    void aFileReadInPartsIsTheFileReadWhole(String name) throws IOException {
        assertSameInParts(SAMPLES.resolve(name));
    }

    private static void assertSameInParts(Path file) throws IOException {
        assertThat(JavaSource.read(file, UTF_8).unit())
                .isEqualTo(JavaSource.of(file, Files.readString(file)).unit());
    }

    @Test
    void aSyntaxErrorGivesAnEmptyModelAndSparesTheNextFile() {
        JavacSource broken = new JavacSource(Path.of("A.java"), "class A {\n int }", parser);
        assertThat(broken.unit()).isEqualTo(Unit.EMPTY);
        assertThat(broken.fault().orElseThrow()).hasMessageContaining("line 2");
        assertThat(new JavacSource(Path.of("B.java"), "class B {}", parser)
                        .unit()
                        .types())
                .hasSize(1);
    }
}
