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
import java.util.List;
import java.util.Locale;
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

    /** Two modules: a wrapper in one, and in the other a caller that gives it a fixed TTL. */
    private Path shop() throws IOException {
        write("pom.xml", "<project><modules><module>store</module><module>web</module></modules></project>");
        write("store/pom.xml", "<project/>");
        write("web/pom.xml", "<project/>");
        write("store/src/main/java/store/Store.java", """
                package store;

                public class Store {
                    private redis.clients.jedis.Jedis jedis;

                    public void put(String key, String value, int seconds) {
                        jedis.setex(key, seconds, value);
                    }
                }
                """);
        return write("web/src/main/java/web/my Pages.java", """
                package web;

                import store.Store;

                class Pages {
                    void keep(Store store, long id, String product) {
                \t\tstore.put("product:" + id, product, 3600); // 商品
                    }
                }
                """);
    }

    @Test
    void oneFileStillSeesTheProjectsWrappers() throws IOException {
        Path caller = shop();
        Outcome outcome = run("check", caller);

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out())
                .contains("Pages.java:7:9: error FixedTtl:", "Store.java:7:", "Checked 1 file: 1 error");
        assertThat(run("check", "--fail-on", "never", caller).status()).isZero();
        assertThat(run("check", root.resolve("store")).status()).isZero();
    }

    @Test
    void howAFileIsSavedMakesNoDifference() throws IOException {
        Path caller = shop();
        String text = Files.readString(caller);
        Outcome clean = run("check", root);

        for (String saved : List.of(text.replace("\n", "\r\n"), text.replace("\n", "\r"), "\uFEFF" + text)) {
            Files.writeString(caller, saved);
            assertThat(run("check", root)).isEqualTo(clean);
        }
        Files.writeString(caller, text, Charset.forName("GBK"));
        assertThat(run("check", "--encoding", "GBK", root)).isEqualTo(clean);
    }

    @Test
    void aTurkishLocaleMakesNoDifference() throws IOException {
        shop();
        write("cache-lint.properties", "rule.FixedTtl = WARNING");
        Outcome usual = run("check", "--format", "SARIF", root);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try {
            assertThat(run("check", "--format", "SARIF", root)).isEqualTo(usual);
            assertThat(usual.status()).isZero();
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void adoptsWithABaselineAndPrunesIt() throws IOException {
        Path caller = shop();
        assertThat(run("baseline", root).out()).contains("holds 1 finding: 1 added, 0 removed");
        assertThat(run("check", root))
                .isEqualTo(new Outcome(0, "Checked 2 files: no findings (1 in the baseline).\n", ""));

        Files.writeString(caller, Files.readString(caller).replace("3600", "7200"));
        assertThat(run("check", root).out()).contains("error FixedTtl", "matches nothing now", "baseline --prune");
        assertThat(run("baseline", "--prune", root).out()).contains("0 added, 1 removed");
        assertThat(run("check", root).status()).isEqualTo(1);
    }

    @Test
    void printedWrappersStandInForTheirSource() throws IOException {
        shop();
        String rows = run("wrappers", root).out();
        assertThat(rows).isEqualTo("wrapper.Store.put = store.Store.put(key, value, seconds) -> set\n");

        Files.delete(root.resolve("store/src/main/java/store/Store.java"));
        assertThat(run("check", root).status()).isZero();
        write("cache-lint.properties", rows);
        assertThat(run("check", root).out()).contains("error FixedTtl");
    }

    @Test
    void aRelevantFileThatDoesNotParseIsNamed() throws IOException {
        shop();
        write("Broken.java", "import redis.clients.jedis.Jedis;\nclass Broken {\n void f(Jedis j) { j.setex(; }\n}");
        Outcome outcome = run("check", root);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).contains("Broken.java:3:", "cannot be parsed", "error FixedTtl", "incomplete");
    }

    private static final String SHOP = """
            class Shop {
                redis.clients.jedis.Jedis jedis; Rows rows;
                String find(long id) {
                    String row = jedis.get("country:code:" + id);
                    if (row == null) {
                        row = rows.findById(id);
                        put("country:code:" + id, row, 7 * 86_400);
                    }
                    return row;
                }
                void greet(long id) { put("greeted:" + id, "1", 60); }
                private void put(String key, String value, int seconds) { jedis.setex(key, seconds, value); }
            }""";

    @Test
    void whyGivesTheVerdictAndItsPlacesWhetherOrNotItIsReported() throws IOException {
        Path file = write("Shop.java", SHOP);

        assertThat(run("why", file + ":7").out())
                .containsSubsequence(
                        "Shop.java:7:13: country:code:* gets 7 days",
                        "Verdict: a proven cache",
                        "Shop.find loads the data again",
                        "Shop.java:6:24",
                        "Reported here: FixedTtl");
        assertThat(run("why", file + ":11:27").out())
                .containsSubsequence(
                        "greeted:* gets 1 minute",
                        "probably state or a deadline",
                        "a mere flag",
                        "Nothing is reported");
        assertThat(run("why", file + ":12").out()).contains("country:code:*", "greeted:*");
        assertRefused(run("why", file + ":2"), "in this file, try line 7, 11, 12");
        assertRefused(run("why", file), "expected FILE:LINE");
    }

    @Test
    void keyPatternsOverruleTheVerdict() throws IOException {
        Path file = write("Shop.java", SHOP);
        write("cache-lint.properties", "deadline-keys = country:*, g*\ncache-keys = greeted:*\n");

        assertThat(run("check", root).out()).contains("Shop.java:11:").doesNotContain("Shop.java:7:");
        assertThat(run("why", file + ":7").out()).contains("the setting deadline-keys lists country:*");
        write("cache-lint.properties", "deadline-keys = a:*\ncache-keys = a:*\n");
        assertRefused(run("check", root), "'a:*' is in both");
    }
}
