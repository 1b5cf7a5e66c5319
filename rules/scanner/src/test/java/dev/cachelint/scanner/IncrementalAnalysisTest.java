package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.Linter;
import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    /** An analysis is cancelled when it has used them up. */
    private final AtomicInteger stepsLeft = new AtomicInteger(Integer.MAX_VALUE);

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

    private Project inEditor(Path folder) {
        return new ProjectReader(Policy.find(folder))
                .forEditor(() -> stepsLeft.decrementAndGet() < 0)
                .read();
    }

    /** Where it lies, a fixture's project would be this whole repository. */
    private Path copyOf(Path folder) throws IOException {
        try (Stream<Path> walk = Files.walk(folder)) {
            for (Path file : walk.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(folder.relativize(file));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        return root;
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
                                finding.fix(),
                                finding.fixWithRuntime())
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

    @ParameterizedTest
    @ValueSource(strings = {"Store", "Stores", "Root", "Base", "Shop"})
    void keepsItsFindingWhereverTheAnalysisOfAnotherTextIsCancelled(String name) throws IOException {
        shop();
        Path file = root.resolve(name + ".java");
        boolean isCancelled = true;
        for (int step = 0; isCancelled; step++) {
            stepsLeft.set(Integer.MAX_VALUE);
            Project project = inEditor(root);
            project.analysis();
            Project tried = project.withText(file, "\n" + Files.readString(file));
            stepsLeft.set(step);
            isCancelled = catchThrowableOfType(CancellationException.class, tried::analysis) != null;

            stepsLeft.set(Integer.MAX_VALUE);
            Project back = project.withText(
                    root.resolve("Goods.java"), service("Goods").replace("GoodsLife.SECONDS", "60"));
            assertThat(checkedAgainstFirstAnalysis(back)).hasSize(2);
        }
    }

    @Test
    void leavesOutAFileWhoseBodyTurnsOutToBeBroken() throws IOException {
        shop();
        write(
                "Store",
                "class Store { redis.clients.jedis.Jedis jedis; " + put("setex") + " void f() { jedis.get(; } }");

        assertThat(checkedAgainstFirstAnalysis(inEditor(root))).isEmpty();
    }

    private static String service(String entity) {
        return """
            class %1$s {
                Store store;
                void save(long id, String json) { store.put("%1$s:" + id, json, %1$sLife.SECONDS); }
            }""".formatted(entity);
    }

    /** What is worked out again is another object. */
    private static List<Object> answersIn(Analysis analysis, String file) {
        Predicate<SourceFile> named = source -> source.path().endsWith(file + ".java");
        List<Object> answers = new ArrayList<>();
        analysis.findings().stream()
                .filter(finding -> named.test(finding.location().file()))
                .forEach(finding -> answers.add(finding.message()));
        analysis.inventory(named).forEach(entry -> answers.add(entry.verdict()));
        assertThat(answers).hasSize(2);
        return answers;
    }

    @ParameterizedTest
    @CsvSource({"Mail, ''", "Goods, Goods", "GoodsLife, Goods", "BrandLife, Brand", "Store, Goods Brand"})
    void judgesAndChecksAgainOnlyWhatDependsOnTheEdit(String edited, String redone) throws IOException {
        for (String entity : List.of("Goods", "Brand")) {
            write(entity, service(entity));
            write(entity + "Life", "class " + entity + "Life { static final int SECONDS = 60; }");
        }
        Project project = shop();
        Map<String, List<Object>> before = Map.of(
                "Goods", answersIn(project.analysis(), "Goods"), "Brand", answersIn(project.analysis(), "Brand"));
        Path file = root.resolve(edited + ".java");

        Analysis after =
                project.withText(file, Files.readString(file) + "// edited").analysis();

        before.forEach((entity, answers) -> assertThat(answersIn(after, entity)).zipSatisfy(answers, (now, earlier) -> {
            if (redone.contains(entity)) {
                assertThat(now).isNotSameAs(earlier);
            } else {
                assertThat(now).isSameAs(earlier);
            }
        }));
    }

    @Test
    void letsGoOfTheTextsThatAnEditHasReplaced() throws IOException, InterruptedException {
        write(
                "Outer",
                "class Outer { Store store; void put(String key, String json, long life) { store.put(key, json, life); } }");
        write(
                "Goods",
                "class Goods { void f(Outer outer, long id, String json) { outer.put(\"goods:\" + id, json, 60); } }");
        Path file = root.resolve("Store.java");
        Project project = shop().reread(file);
        WeakReference<JavaSource> replaced =
                new WeakReference<>(project.file(file).orElseThrow());
        assertThat(project.analysis().findings()).hasSize(2);

        project = project.reread(file);
        project.analysis();

        for (int i = 0; i < 50 && replaced.get() != null; i++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(replaced.get()).isNull();
        assertThat(project.analysis().findings()).hasSize(2);
    }

    /** Each changes what other files see: a TTL, a key, a reader, a wrapper's name, a supertype, or the whole file. */
    private static final List<UnaryOperator<String>> EDITS = List.of(
            text -> "",
            text -> "\n" + text,
            text -> text.replaceAll("\\b(\\d+)0\\b", "$15"),
            text -> text.replaceAll("\\(\"(\\w)", "(\"code:$1"),
            text -> text.replace("== null", "!= null"),
            text -> text.replaceFirst(" void (\\w+)\\(", " void $1Now("),
            text -> text.replaceFirst("(extends|implements) [\\w<>, ]+\\{", "{"));

    private static Project edited(Project project, List<JavaSource> originals, Random random) {
        JavaSource file = originals.get(random.nextInt(originals.size()));
        return project.withText(
                file.path(), EDITS.get(random.nextInt(EDITS.size())).apply(file.text()));
    }

    @ParameterizedTest
    @MethodSource("dev.cachelint.scanner.analysis.FilterTest#projects")
    void agreesThroughAChainOfEdits(Path folder) throws IOException {
        Random random = new Random(Long.getLong("cachelint.seed", 1));
        Project project = inEditor(copyOf(folder));
        List<JavaSource> files = project.files();
        for (int round = 0; round < Integer.getInteger("cachelint.rounds", 1) * 6; round++) {
            checkedAgainstFirstAnalysis(project);
            project = edited(project, files, random);
        }
        checkedAgainstFirstAnalysis(project);
    }

    /** As when a key stroke overtakes the fixes that an editor tries out on a copy of the text. */
    @ParameterizedTest
    @MethodSource("dev.cachelint.scanner.analysis.FilterTest#projects")
    void agreesOnATextThatReturnsAfterACancelledAnalysisOfAnother(Path folder) throws IOException {
        Random random = new Random(Long.getLong("cachelint.seed", 1));
        Project project = inEditor(copyOf(folder));
        project.analysis();
        List<JavaSource> files = project.files();
        int steps = Integer.MAX_VALUE - stepsLeft.get();
        int cancelled = 0;
        for (int round = 0; round < Integer.getInteger("cachelint.rounds", 1) * 4; round++) {
            Project tried = edited(project, files, random);
            stepsLeft.set(random.nextInt(1 + (steps >> random.nextInt(8))));
            cancelled += catchThrowableOfType(CancellationException.class, tried::analysis) == null ? 0 : 1;

            stepsLeft.set(Integer.MAX_VALUE);
            project = edited(project, files, random);
            checkedAgainstFirstAnalysis(project);
        }
        assertThat(cancelled).isPositive();
    }

    @ParameterizedTest
    @MethodSource("dev.cachelint.scanner.analysis.FilterTest#projects")
    void anEarlierAnalysisStillWorksOutItsFixesAndInventory(Path folder) throws IOException {
        Project project = inEditor(copyOf(folder));
        Analysis first = project.analysis();
        Project shifted = project;
        for (JavaSource file : project.files()) {
            shifted = shifted.withText(file.path(), "\n" + file.text());
        }
        Analysis expected =
                Linter.analyse(project.codebase(), project.policy().settings().knowledge());

        stepsLeft.set(0);
        assertThatThrownBy(shifted::analysis).isInstanceOf(CancellationException.class);
        assertThat(first.inventory(file -> true)).isEqualTo(expected.inventory(file -> true));

        stepsLeft.set(Integer.MAX_VALUE);
        shifted.analysis();
        assertThat(describe(first)).isEqualTo(describe(expected));
        checkedAgainstFirstAnalysis(shifted);
    }
}
