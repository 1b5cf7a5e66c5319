package dev.cachelint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real script in a bare copy of the repository, where Maven and Java only say how they were called. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the launcher is a shell script")
class LauncherTest {
    private static final String RELEASED = "rules/cli/src/dist/bin/cache-lint";

    @TempDir
    Path folder;

    private Path home;

    private record Outcome(int status, String out, String err) {}

    @BeforeEach
    void layOut() throws IOException {
        home = folder.toRealPath().resolve("my clone");
        script(home.resolve("bin/cache-lint"), Files.readString(Path.of("../../bin/cache-lint")));
        script(home.resolve(RELEASED), Files.readString(Path.of("../..", RELEASED)));
        Files.createDirectories(home.resolve("rules/cli/src/dist/lib"));
        Files.createDirectories(home.resolve("rules/cli/src/training"));
        java("jdk", "17.0.9");
        script(folder.resolve("jdk/bin/mvn"), "#!/bin/sh\necho maven speaks\ntouch rules/cli/target/cache-lint.jar\n");
        Files.setLastModifiedTime(Files.writeString(home.resolve("pom.xml"), ""), FileTime.fromMillis(0));
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my clone/bin/cache-lint"));
    }

    private void java(String name, String version) throws IOException {
        script(folder.resolve(name + "/bin/java"), """
                #!/bin/sh
                if [ "$1" = -version ]; then echo 'openjdk version "%s"' >&2; fi
                printf '%%s\\n' "$0" "$@"
                exit 1
                """.formatted(version));
    }

    private static void script(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, text).toFile().setExecutable(true)).isTrue();
    }

    private Outcome launch() throws IOException, InterruptedException {
        return launchWithJavaHome("jdk");
    }

    private Outcome launchWithJavaHome(String name) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder("sh", folder.resolve("link").toString(), "check", "a b")
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("JAVA_HOME", folder.resolve(name).toString());
        builder.environment().put("PATH", folder.resolve("jdk/bin") + File.pathSeparator + System.getenv("PATH"));
        return new Outcome(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }

    @Test
    void buildsWhenStaleAndOnlyOnStandardError() throws IOException, InterruptedException {
        Outcome first = launch();
        Path jar = home.resolve("rules/cli/target/launcher/cache-lint.jar");

        assertThat(first.status()).isEqualTo(1);
        assertThat(first.err()).contains("maven speaks");
        assertThat(first.out()).endsWith("-jar\n" + jar + "\ncheck\na b\n").doesNotContain("maven", "terminal");
        assertThat(launch().err()).isEmpty();

        Files.setLastModifiedTime(
                home.resolve("pom.xml"),
                FileTime.fromMillis(Files.getLastModifiedTime(jar).toMillis() + 5000));
        assertThat(launch().err()).contains("maven speaks");
    }

    @Test
    void anOldJavaIsPassedOverAndNotTakenForFindings() throws IOException, InterruptedException {
        java("old", "1.8.0_402");
        assertThat(launchWithJavaHome("old").out()).startsWith(folder.resolve("jdk/bin/java") + "\n");

        java("jdk", "11.0.22.1");
        Outcome outcome = launchWithJavaHome("old");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("needs Java 17 or later");
    }

    @Test
    void aFailedBuildIsNotTakenForFindings() throws IOException, InterruptedException {
        script(folder.resolve("jdk/bin/mvn"), "#!/bin/sh\nexit 1\n");
        Outcome outcome = launch();

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("the build failed");
        assertThat(outcome.out()).isEmpty();
    }
}
