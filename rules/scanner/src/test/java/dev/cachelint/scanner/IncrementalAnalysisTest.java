package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** An analysis that builds on the one before it finds what a first one finds. */
class IncrementalAnalysisTest {
    private static final String SHOP = """
            class Shop extends Base {
                void f(long id, String json) {
                    store = Stores.first();
                    store.put("price:" + id, json, new Life().seconds);
                }
            }""";

    @TempDir
    Path root;

    private Project shop() throws IOException {
        write("Store", "class Store { redis.clients.jedis.Jedis jedis; " + put("setex") + " }");
        write("Stores", "class Stores { static Store first() { return null; } }");
        write("Root", "class Root { Store store; static class Life { final long seconds = 60; } }");
        write("Base", "class Base extends Root {}");
        write("Shop", SHOP);
        write("Mail", "class Mail { void send() {} }");
        return inEditor(root);
    }

    private static String put(String command) {
        return "void put(String key, String json, long life) { jedis." + command + "(key, life, json); }";
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(root.resolve(name + ".java"), text);
    }

    private static Project inEditor(Path folder) {
        return new ProjectReader(Policy.find(folder)).forEditor(() -> false).read();
    }

    private static List<String> describe(Analysis analysis) {
        assertThat(analysis.failures()).isEmpty();
        return analysis.findings().stream()
                .map(finding -> List.of(
                                describe(finding.location()),
                                finding.message(),
                                finding.related().stream()
                                        .map(step -> describe(step.location()) + step.note())
                                        .toList(),
                                finding.fix())
                        .toString())
                .toList();
    }

    /** A place in an earlier text of the file is another place. */
    private static String describe(Location location) {
        return location + "@" + System.identityHashCode(location.file());
    }

    private static List<String> checkedAgainstFirstAnalysis(Project project) {
        List<String> found = describe(project.analysis());
        assertThat(found)
                .isEqualTo(describe(Linter.analyse(
                        project.codebase(), project.policy().settings().knowledge())));
        return found;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Store | class Store { redis.clients.jedis.Jedis jedis; void put(String k, String v, long t) { jedis.psetex(k, t, v); } }
            Root  | class Root { Store store; static class Life { final long seconds = 90; } }
            Root  | class Root { Mail store; static class Life { final long seconds = 60; } }
            Base  | class Base extends Root { static class Life { final long seconds = 30; } }
            Base  | class Base {}
            Mail  | class Mail {} class Life { final long seconds = 10; }
            """)
    void followsAnEditOfWhatAnotherFileOnlyInherits(String name, String text) throws IOException {
        Project project = shop();
        List<String> before = checkedAgainstFirstAnalysis(project);
        Path file = root.resolve(name + ".java");

        Project edited = project.withText(file, text);

        assertThat(before).hasSize(1);
        assertThat(checkedAgainstFirstAnalysis(edited)).isNotEqualTo(before);
        assertThat(checkedAgainstFirstAnalysis(edited.reread(file))).hasSize(1);
    }

    @Test
    void leavesOutAFileWhoseBodyTurnsOutToBeBroken() throws IOException {
        shop();
        write(
                "Store",
                "class Store { redis.clients.jedis.Jedis jedis; " + put("setex") + " void f() { jedis.get(; } }");

        assertThat(checkedAgainstFirstAnalysis(inEditor(root))).isEmpty();
    }

    @Test
    void readsAgainOnlyTheFilesThatDependOnTheEdit() throws IOException {
        Project project = shop();
        Program program = new Program(project.codebase(), Set.of());

        Set<SourceFile> stale = program.update(
                project.withText(root.resolve("Stores.java"), "class Stores {}").codebase());

        assertThat(stale)
                .extracting(file -> file.path().getFileName().toString())
                .containsOnly("Stores.java", "Shop.java");
    }

    @ParameterizedTest
    @MethodSource("dev.cachelint.scanner.analysis.FilterTest#projects")
    void agreesThroughAChainOfEdits(Path folder) {
        Random random = new Random(Long.getLong("cachelint.seed", 1));
        Project project = inEditor(folder);
        List<JavaSource> files = project.files();
        for (int round = 0; round < Integer.getInteger("cachelint.rounds", 1) * 4; round++) {
            checkedAgainstFirstAnalysis(project);
            JavaSource file = files.get(random.nextInt(files.size()));
            List<String> texts = List.of("", "\n" + file.text(), file.text().replaceAll("\\b(\\d+)0\\b", "$15"));
            project = project.withText(file.path(), texts.get(random.nextInt(texts.size())));
        }
        checkedAgainstFirstAnalysis(project);
    }
}
