package dev.cachelint.release;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.maven.Build;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** A program with its first arguments, and what its environment has beyond the test's. */
record ProcessCommand(List<String> words, Map<String, String> environment) {
    static ProcessCommand of(Object... words) {
        return new ProcessCommand(Stream.of(words).map(Object::toString).toList(), Map.of())
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    }

    ProcessCommand with(String variable, Object value) {
        Map<String, String> more = new HashMap<>(environment);
        more.put(variable, value.toString());
        return new ProcessCommand(words, more);
    }

    /** The further arguments are separated by spaces. */
    Build run(Path folder, String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(words);
        Stream.of(arguments.split(" ")).filter(word -> !word.isEmpty()).forEach(command::add);
        Path log = Files.createTempFile("cache-lint", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            process.getOutputStream().close();
            assertThat(process.waitFor(15, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Build(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
        } finally {
            process.destroy();
            Files.delete(log);
        }
    }
}
