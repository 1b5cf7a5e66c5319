package dev.cachelint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs other programs, and the command line as a process of its own. */
public final class Programs {
    /** Standard output and standard error are in one text. */
    public record Outcome(int status, String text) {}

    private Programs() {}

    /** Skips the test if the program is missing, or fails it under {@code -Dcachelint.requireTools=true}. */
    public static String require(String program) {
        boolean found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(folder -> Files.isExecutable(Path.of(folder, program)));
        String reason = program + " is not on the PATH";
        assertThat(found || !Boolean.getBoolean("cachelint.requireTools"))
                .as(reason)
                .isTrue();
        Assumptions.assumeTrue(found, reason);
        return program;
    }

    /** The command that starts {@link Main} in a small heap. */
    public static List<String> cacheLint(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx64m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        return command;
    }

    public static Outcome run(ProcessBuilder builder) {
        try {
            Path log = Files.createTempFile("cache-lint", ".log");
            Process process = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            try {
                process.getOutputStream().close();
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("%s ends", builder.command().get(0))
                        .isTrue();
                return new Outcome(process.exitValue(), Files.readString(log));
            } finally {
                process.destroyForcibly();
                Files.delete(log);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError(e);
        }
    }
}
