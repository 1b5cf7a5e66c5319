package dev.cachelint.errorprone;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Linter;
import dev.cachelint.errorprone.harness.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only the first compilation of a class loader is rehearsed, so each test starts a JVM. */
class RehearsalIT {
    private static final String OPEN = "@" + Checkout.REPOSITORY.resolve("samples/errorprone/.mvn/jvm.config");
    private static final List<String> ERROR_PRONE = List.of(
            "-XDcompilePolicy=simple",
            "--should-stop=ifError=FLOW",
            "-Xplugin:ErrorProne -XepDisableAllChecks -Xep:CacheLint");

    @TempDir
    Path folder;

    @Test
    void itBeginsBeforeAnyCheckRuns() throws IOException {
        String printed = javac(List.of(OPEN, "-verbose:class"), ERROR_PRONE, "class Shop { Missing field; }");

        assertThat(printed)
                .contains("cannot find symbol", Linter.class.getName() + " ")
                .doesNotContain(SharedAnalysis.class.getName() + " ");
    }

    @Test
    void badSettingsAreReportedOnce() throws IOException {
        Files.writeString(folder.resolve("cache-lint.properties"), "fail-on = perhaps\n");

        assertThat(javac(List.of(OPEN), ERROR_PRONE, "class Shop {}"))
                .containsOnlyOnce("[cache-lint]")
                .doesNotContain("Exception");
    }

    @Test
    void aCompilerWithoutErrorProneOrOpenPackagesIsLeftAlone() throws IOException {
        assertThat(javac(List.of(), List.of(), "class Shop {}")).isEmpty();
        assertThat(folder.resolve("Shop.class")).exists();
    }

    private String javac(List<String> jvmOptions, List<String> options, String source) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin/java").toString());
        command.addAll(jvmOptions);
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-Duser.language=en", "com.sun.tools.javac.Main"));
        command.addAll(List.of("-proc:none", "-processorpath", System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Files.writeString(folder.resolve("Shop.java"), source).toString());
        ProcessBuilder process = new ProcessBuilder(command).redirectErrorStream(true);
        // The JVM would announce them.
        process.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return new String(process.start().getInputStream().readAllBytes(), UTF_8);
    }
}
