package dev.cachelint.scanner.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.Linter;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.knowledge.Knowledge;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Library;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parsing on demand finds what parsing everything does. */
class FilterTest {
    static List<Path> projects() throws IOException {
        try (Stream<Path> fixtures = Files.list(Path.of("../fixtures"))) {
            return Stream.concat(fixtures.filter(Files::isDirectory), Stream.of(Path.of("../../samples/shop")))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("projects")
    void findsWhatReadingEverythingFinds(Path folder) {
        Path root = folder.toAbsolutePath().normalize();
        List<SourceFile> files = Project.open(root).codebase().files().stream()
                .filter(file -> file.path().startsWith(root))
                .toList();
        Codebase codebase = new Codebase(files, Library.NONE, true, file -> Dependencies.UNKNOWN, Configuration.NONE);

        List<Finding> filtered = Linter.analyse(codebase, Knowledge.NONE).findings();

        assertThat(files).isNotEmpty();
        assertThat(filtered)
                .usingElementComparator(Comparator.comparing(FilterTest::describe))
                .isEqualTo(Linter.analyseExhaustively(codebase, Knowledge.NONE).findings());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "app.ctx().stores().client().setex(\"item:\" + id, 60, json);",
                "app.ctx().stores().shelf.put(\"item:\" + id, json, 60);",
                "app.getContext().stores().getSpare().setex(\"item:\" + id, 60, json);",
                "app.ctx().stores().run(link -> link.setex(\"item:\" + id, 60, json));"
            })
    void reachesAClientThroughClassesThatTheFileDoesNotName(String statement) {
        Sources sources = new Sources()
                .with(
                        "App.java",
                        "@lombok.Getter class App { private Context context; Context ctx() { return context; } }")
                .with("Context.java", "interface Context { Stores stores(); }")
                .with("Work.java", "interface Work { void on(redis.clients.jedis.Jedis jedis); }")
                .with(
                        "Stores.java",
                        "import redis.clients.jedis.Jedis; @lombok.Getter class Stores { Shelf shelf; private Jedis spare; Jedis client() { return spare; } void run(Work work) { work.on(spare); } }")
                .with(
                        "Shelf.java",
                        "class Shelf { redis.clients.jedis.Jedis jedis; void put(String key, String json, long life) { jedis.setex(key, life, json); } }")
                .with("Shop.java", "class Shop { App app; void f(long id, String json) { " + statement + " } }");

        assertThat(Sources.lines(sources.analyse())).containsExactly("Shop.java:1 FixedTtl");
    }

    @Test
    void leavesUnrelatedFilesUnparsed() {
        Sources sources = new Sources()
                .with("Store.java", """
                        import redis.clients.jedis.Jedis;
                        class Store { Jedis jedis; void put(String key, long seconds) { jedis.setex(key, seconds, "row"); } }""")
                .with(
                        "Shop.java",
                        "class Shop { Store store; Orders orders; void f(long id) { store.put(\"item:\" + id, 60); orders.get(id); } }")
                .with(
                        "Orders.java",
                        "class Orders { /* Store, Jedis, 5 % 2 */ String get(long id) { return \"new Random(1)\"; } }");

        assertThat(Sources.lines(sources.analyse())).containsExactly("Shop.java:1 FixedTtl");
        assertThat(sources.codebase().files())
                .filteredOn(file -> !((JavaSource) file).isParsed())
                .extracting(file -> file.path().getFileName().toString())
                .containsExactly("Orders.java");
    }

    @Test
    void aTypeArgumentOfAWrapperIsNoWrapper() {
        Sources sources = new Sources()
                .with(
                        "Store.java",
                        "class Store<V> { redis.clients.jedis.Jedis jedis; String get(String key) { return jedis.get(key); } }")
                .with("Users.java", "class Users extends Store<User> {}")
                .with("User.java", "class User { String get(String field) { return field; } }")
                .with("Page.java", "class Page { String name(User user) { return user.get(\"name\"); } }");
        sources.analyse();

        assertThat(sources.codebase().files())
                .filteredOn(file -> file.path().endsWith("Page.java"))
                .singleElement()
                .matches(file -> !((JavaSource) file).isParsed());
    }

    private static String describe(Finding finding) {
        return List.of(finding.rule(), finding.location(), finding.message(), finding.related(), finding.fix())
                .toString();
    }
}
