package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.policy.settings.Policy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an editor needs of a project that keeps changing. */
class SnapshotsTest {
    private static final String IDLE = "class Idle { void f(long id) { } }";

    @TempDir
    Path root;

    @BeforeEach
    void writeShop() throws IOException {
        write("Store", """
                class Store { redis.clients.jedis.Jedis jedis;
                    String get(String key) { return jedis.get(key); }
                    void put(String key, String json, long life) { jedis.setex(key, life, json); } }""");
        write("Lives", "class Lives { static long price() { return 60; } }");
        write("Shop", """
                class Shop { Store store; java.util.function.LongFunction<String> database;
                    String price(long id) {
                        String price = store.get("price:" + id);
                        if (price == null) { price = database.apply(id); store.put("price:" + id, price, Lives.price()); }
                        return price;
                    } }""");
        write("Idle", IDLE);
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(root.resolve(name + ".java"), text);
    }

    private Project inEditor() {
        return new ProjectReader(Policy.find(root)).forEditor(() -> false).read();
    }

    private Finding only(Project project) {
        List<Diagnostic> found = project.check(List.of(root)).diagnostics();
        assertThat(found).hasSize(1);
        return found.get(0).finding();
    }

    private static List<String> describe(Report report) {
        return report.diagnostics().stream()
                .map(found -> found.place()
                        + found.finding().message()
                        + found.finding().remedy()
                        + found.finding().related().stream()
                                .map(step -> LineRange.of(step.location()) + step.note())
                                .toList())
                .toList();
    }

    @Test
    void aFindingThatOutlivesAnEditHasItsFixWorkedOutAnew() {
        Project project = inEditor();
        Finding first = only(project);
        Optional<Fix> plain = first.fix();

        Finding later =
                only(project.withText(root.resolve("Idle.java"), "import dev.cachelint.runtime.Ttl; class Idle {}"));

        assertThat(later.message()).isSameAs(first.message());
        assertThat(plain).get().asString().doesNotContain("Ttl.");
        assertThat(later.fix()).get().asString().contains("Ttl.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Lives | class Lives { static long price() { return 60 + new java.util.Random().nextInt(60); } } | 0
            Idle  | class Idle { void f(long id, String json) { new Store().put("price:" + id, json, 60); } } | 2
            Idle  | class Idle { void f(long id) { new redis.clients.jedis.Jedis().set("a", "b"); } } | 1
            Idle  | class Idle { java.util.Random jitter = new java.util.Random(42); } | 2
            Idle  | class Idle { void f(long id) { } } class Lives { } | 0
            New   | class New { void f(Store store, long id, String json) { store.put("price:" + id, json, 60); } } | 2
            """)
    void anEditThatCanMatterIsAnalysed(String name, String text, int findings) {
        Project project = inEditor();
        only(project);
        Report report = project.withText(root.resolve(name + ".java"), text).check(List.of(root));

        assertThat(report.diagnostics()).hasSize(findings);
    }

    @Test
    void anAnalysisStopsWhereverItIsCancelledAndLeavesNoTrace() {
        AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
        ProjectReader reader = new ProjectReader(Policy.find(root)).forEditor(() -> left.decrementAndGet() < 0);
        List<String> expected = describe(reader.read().check(List.of(root)));
        int steps = Integer.MAX_VALUE - left.get();

        assertThat(steps).isGreaterThan(5);
        for (int step = 0; step < steps; step++) {
            Project project = reader.forEditor(() -> left.decrementAndGet() < 0).read();
            left.set(step);
            assertThatThrownBy(project::analysis).isInstanceOf(CancellationException.class);
            assertThat(left).hasValue(-1);
            left.set(steps);
            assertThat(describe(project.check(List.of(root)))).hasSize(1).isEqualTo(expected);
        }
    }

    @Test
    void whatAFinishedAnalysisWorksOutLaterIsNotCancelled() {
        AtomicBoolean cancelled = new AtomicBoolean();
        Report report = new ProjectReader(Policy.find(root))
                .forEditor(cancelled::get)
                .read()
                .check(List.of(root));
        cancelled.set(true);

        assertThat(report.inventory()).isNotEmpty();
        assertThat(report.diagnostics().get(0).finding().fix()).isPresent();
    }
}
