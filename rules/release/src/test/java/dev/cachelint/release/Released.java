package dev.cachelint.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.maven.Projects;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assumptions;

/** What {@code bin/release} wrote, once for all tests. {@code -Dcachelint.release=FOLDER} names one that is ready. */
record Released(Path folder) {
    static final String VERSION = System.getProperty("it.version");
    static final Path CHECKOUT = Path.of("../..").toAbsolutePath().normalize();

    private static @Nullable Released built;

    static synchronized Released get() throws IOException, InterruptedException {
        if (built == null) {
            String ready = System.getProperty("cachelint.release");
            built = new Released(ready == null ? build() : Path.of(ready));
        }
        return built;
    }

    private static Path build() throws IOException, InterruptedException {
        need(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "npm"))),
                "the release needs npm, which is not on the PATH");
        Path folder = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "a release ");
        ProcessCommand.of(
                        CHECKOUT.resolve("bin/release"),
                        folder,
                        "-Dmaven.repo.local=" + System.getProperty("it.userRepository"))
                .run(folder, "")
                .passes();
        return folder;
    }

    /** Skips the test, or fails it under {@code -Dcachelint.requireRelease=true}. */
    static void need(boolean present, String reason) {
        assertThat(present || !Boolean.getBoolean("cachelint.requireRelease"))
                .as(reason)
                .isTrue();
        Assumptions.assumeTrue(present, reason);
    }

    /** A copy of a sample, with no build but those whose files match. */
    static Path sample(String name, String buildFiles, Path folder) throws IOException {
        Path copy = folder.resolve("my " + name);
        Projects.copy(CHECKOUT.resolve("samples").resolve(name), copy);
        for (Path file : Projects.files(copy)) {
            String fileName = file.getFileName().toString();
            if (fileName.matches("pom\\.xml|.*\\.gradle(\\.kts)?") && !fileName.matches(buildFiles)) {
                Files.delete(copy.resolve(file));
            }
        }
        return copy;
    }

    Path repository() {
        return folder.resolve("repository");
    }

    Path artifact(String name, String ending) {
        return repository().resolve("dev/cachelint/%1$s/%2$s/%1$s-%2$s%3$s".formatted(name, VERSION, ending));
    }

    Path file(String extension) {
        return folder.resolve("cache-lint-" + VERSION + "." + extension);
    }
}
