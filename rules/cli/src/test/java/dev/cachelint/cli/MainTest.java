package dev.cachelint.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @TempDir
    Path root;

    private record Outcome(int status, String out, String err) {}

    private static Outcome run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new Outcome(status, out.toString(), err.toString());
    }

    private static void assertRefused(Outcome outcome, String reason) {
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(reason).doesNotContain("\tat ");
        assertThat(outcome.out()).isEmpty();
    }

    private Path write(String name, String text) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    @Test
    void cleanProjectPasses() throws IOException {
        write("A.java", "class A {}");

        assertThat(run("check", root)).isEqualTo(new Outcome(0, "Checked 1 file: no findings.\n", ""));
    }

    @Test
    void nothingToCheckIsNotClean() {
        assertRefused(run("check", root), "no Java file in " + root);
        assertRefused(run("check", root.resolve("gone")), "gone does not exist");
    }

    @Test
    void aHookMayNameOnlyTests() throws IOException {
        write("pom.xml", "<project/>");
        Outcome outcome = run("check", write("src/test/java/T.java", "class T {}"));

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("1 test, generated or excluded file skipped");
    }

    @Test
    void mistakesGetTheRightSpelling() throws IOException {
        assertRefused(run(), "Missing required subcommand");
        assertRefused(run("check", "--format", "sarf", root), "did you mean 'sarif'?");
        assertRefused(run("check", "--encoding", "utf99", root), "unknown encoding");
        assertRefused(run("explain", "fixedttl"), "did you mean 'FixedTtl'?");
        write("cache-lint.properties", "\nexlude = a");
        assertRefused(run("check", root), "cache-lint.properties:2: unknown key 'exlude'; did you mean 'exclude'?");
    }

    @Test
    void listsAndExplainsRules() {
        assertThat(run("rules").out().lines())
                .hasSize(RuleId.values().length)
                .anyMatch(line -> line.matches("NarrowJitter +warning .*"));
        assertThat(run("explain", "FixedTtl").out())
                .startsWith("FixedTtl\n====")
                .contains("    class ProductCache")
                .doesNotContain("```");
    }

    @Test
    void writesAReportBesideTheText() throws IOException {
        Path source = write("A.java", "class A {}");
        Path page = root.resolve("out/report.html");

        assertThat(run("check", "--format", "html", "--output", page, root).out())
                .startsWith("Checked 1 file");
        assertThat(page).content(UTF_8).startsWith("<!DOCTYPE html>");
        assertRefused(run("check", "--output", source, root), "would overwrite");
        assertRefused(run("check", "--output", root, root), "cannot write");
    }

    @Test
    void unreadableFileEndsWithTwoAndKeepsSarifWhole() throws IOException {
        Files.writeString(root.resolve("A.java"), "class A {}", Charset.forName("UTF-16"));
        Outcome outcome = run("check", "--format", "sarif", "--fail-on", "never", root);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).startsWith("{").endsWith("}\n");
        assertThat(outcome.err()).contains("A.java: error: is not UTF-8 text");
        assertThat(run("check", "--encoding", "UTF-16", root).status()).isZero();
        assertRefused(run("baseline", root), "the baseline is unchanged");
    }
}
