package dev.cachelint.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FixCommandTest {
    private static final String SEEDED = "class Dice {\n    Object random = new java.util.Random(7);\n}\n";

    @TempDir
    Path root;

    private record Run(int status, String out, String err) {}

    private Run fix(String... options) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] arguments = Stream.concat(Stream.of("fix", root.toString()), Stream.of(options))
                .toArray(String[]::new);
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), arguments);
        return new Run(status, out.toString(), err.toString());
    }

    @Test
    void aFixForReviewIsMadeOnlyOnRequest() throws IOException {
        Path file = Files.writeString(root.resolve("Dice.java"), SEEDED);

        Run safe = fix();
        assertThat(safe.status).isEqualTo(ExitStatus.FINDINGS);
        assertThat(safe.out).contains("Dice.java:2: skipped SeededRandom, for review: ", "Add --review");
        assertThat(file).hasContent(SEEDED);

        Run review = fix("--review");
        assertThat(review.status).isEqualTo(ExitStatus.CLEAN);
        assertThat(review.out).contains("Applied 1 fix in 1 file; 0 skipped");
        assertThat(file).hasContent(SEEDED.replace("7", ""));
    }

    @Test
    void aDryRunPrintsOnlyThePatchToStandardOutput() throws IOException {
        Path file = Files.writeString(root.resolve("Dice.java"), SEEDED);

        Run run = fix("--diff", "--review");

        assertThat(run.status).isEqualTo(ExitStatus.FINDINGS);
        assertThat(run.out).startsWith("--- a/").endsWith("+    Object random = new java.util.Random();\n }\n");
        assertThat(run.err).contains("Would apply 1 fix in 1 file");
        assertThat(file).hasContent(SEEDED);
    }

    @Test
    void aFileThatDoesNotParseIsNamedAndLeft() throws IOException {
        String broken = SEEDED.replace("}", "");
        Path file = Files.writeString(root.resolve("Dice.java"), broken);

        Run run = fix("--review");

        assertThat(run.status).isEqualTo(ExitStatus.TROUBLE);
        assertThat(run.err).contains("Dice.java", "cannot be parsed");
        assertThat(file).hasContent(broken);
    }
}
