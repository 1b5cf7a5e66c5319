package dev.cachelint.errorprone;

import static dev.cachelint.engine.finding.Verdict.Kind.LIKELY_CACHE;
import static dev.cachelint.engine.finding.Verdict.Kind.LIKELY_STATE;
import static dev.cachelint.engine.finding.Verdict.Kind.PROVEN_CACHE;
import static dev.cachelint.engine.finding.Verdict.Kind.STATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.finding.Verdict.Kind;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** From what a project does with one family of keys to the verdict on its TTL. */
class VerdictsTest {
    private static final String CLASS = """
            import com.github.benmanes.caffeine.cache.*;
            import java.time.Duration;
            import java.util.*;
            import java.util.function.Supplier;
            import org.springframework.data.redis.core.*;
            import org.springframework.data.redis.core.script.RedisScript;
            import redis.clients.jedis.Jedis;

            class Shelf {
                static class Book {
                    List<String> getTags() { return null; }
                    void setTitle(String title) {}
                    String getTitle() { return ""; }
                }

                interface Rows {
                    Book selectById(long id);
                    List<Book> selectAll();
                    Book selectNextBook();
                    void insert(Book book);
                    void updateViews(long id, Object views);
                }

                interface Partner {
                    void adjust(String key);
                }

                RedisTemplate<String, Object> redis;
                RedisScript<Long> script;
                Jedis jedis;
                Rows rows;
                Partner partner;

            %s}
            """;
    private static final String LOAD = "book = rows.selectById(id);";

    @TempDir
    Path folder;

    private static String readThrough(String onMiss) {
        return """
                Object find(long id) {
                    Object book = redis.opsForValue().get("book:" + id);
                    if (book == null) {
                        %s
                        redis.opsForValue().set("book:" + id, book, Duration.ofHours(1));
                    }
                    return book;
                }
                """.formatted(onMiss);
    }

    private static String beside(String method) {
        return readThrough(LOAD) + method;
    }

    private static String refreshed(String title) {
        return """
                Book find(long id, String title) {
                    Book book = (Book) redis.opsForValue().get("book:" + id);
                    if (book == null) {
                        book = rows.selectById(id);
                    }
                    book.setTitle(%s);
                    redis.opsForValue().set("book:" + id, book, Duration.ofHours(1));
                    return book;
                }
                """.formatted(title);
    }

    static Stream<Arguments> caches() {
        return Stream.of(
                arguments("a read-through", PROVEN_CACHE, readThrough(LOAD)),
                arguments("a line on the console", PROVEN_CACHE, readThrough(LOAD + "System.out.println(id);")),
                arguments("an eviction that looks first", PROVEN_CACHE, beside("""
                        void remove(long id) { if (redis.hasKey("book:" + id)) redis.delete("book:" + id); }""")),
                arguments("an existence test, and a read in a try", PROVEN_CACHE, """
                        Object find(long id) {
                            String key = "book:" + id;
                            if (redis.hasKey(key)) {
                                try { return redis.opsForValue().get(key); } catch (RuntimeException e) { e.printStackTrace(); }
                            }
                            Book book = rows.selectById(id);
                            redis.opsForValue().set(key, book, Duration.ofHours(1));
                            return book;
                        }"""),
                arguments("a marker that is refused among the hits", PROVEN_CACHE, """
                        Object find(long id) {
                            Object stored = redis.opsForValue().get("book:" + id);
                            if (stored != null) {
                                if ("none".equals(stored)) throw new NoSuchElementException();
                                return stored;
                            }
                            Book book = rows.selectById(id);
                            redis.opsForValue().set("book:" + id, book, Duration.ofHours(1));
                            return book;
                        }"""),
                arguments("a loader that a helper calls", PROVEN_CACHE, """
                        Object find(long id) { return through("book:" + id, () -> rows.selectById(id)); }
                        private Object through(String key, Supplier<Object> loader) {
                            Object stored = redis.opsForValue().get(key);
                            return stored != null ? stored : fill(key, loader);
                        }
                        private Object fill(String key, Supplier<Object> loader) {
                            Object loaded = loader.get();
                            redis.opsForValue().set(key, loaded, Duration.ofHours(1));
                            return loaded;
                        }"""),
                arguments("a field of a hash", PROVEN_CACHE, """
                        String title(long id) {
                            String title = jedis.hget("titles", "" + id);
                            if (title == null) {
                                title = rows.selectById(id).getTitle();
                                jedis.hset("titles", "" + id, title);
                                jedis.hexpire("titles", 3600, "" + id);
                            }
                            return title;
                        }"""),
                arguments("a local tier that takes what Redis holds", PROVEN_CACHE, """
                        final Cache<Long, Object> near = Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();
                        Object find(long id) {
                            Object book = near.getIfPresent(id);
                            if (book != null) return book;
                            book = redis.opsForValue().get("book:" + id);
                            if (book != null) {
                                near.put(id, book);
                                return book;
                            }
                            book = rows.selectById(id);
                            near.put(id, book);
                            return book;
                        }"""),
                arguments(
                        "an edit that follows a load as it does a hit",
                        LIKELY_CACHE,
                        refreshed("jedis.get(\"title:\" + id)")),
                arguments("a member that is taken away", LIKELY_CACHE, beside("""
                        void draw(long id, String prize) { redis.opsForHash().delete("book:" + id, prize); }""")),
                arguments("a query with no reader", LIKELY_CACHE, """
                        void warm(long id) { redis.opsForValue().set("book:" + id, rows.selectById(id), Duration.ofHours(1)); }"""),
                arguments("keys that are counted", LIKELY_CACHE, beside("""
                        int open() { return redis.keys("book:*").size(); }""")),
                arguments("a count under a key that cannot be read", LIKELY_CACHE, beside("""
                        enum Kind { BOOK("book:"), MAP("map:"); final String prefix; Kind(String prefix) { this.prefix = prefix; } }
                        void sell(Kind kind, long id) { redis.opsForValue().decrement(kind.prefix + id); }""")),
                arguments("a sequence", LIKELY_CACHE, readThrough("book = rows.selectNextBook();")),
                arguments(
                        "a shuffle",
                        LIKELY_CACHE,
                        readThrough("List<Book> all = rows.selectAll(); Collections.shuffle(all); book = all;")),
                arguments(
                        "a miss that counts",
                        LIKELY_CACHE,
                        readThrough(LOAD + "redis.opsForValue().decrement(\"credit:\" + id);")),
                arguments(
                        "a miss that publishes",
                        LIKELY_CACHE,
                        readThrough(LOAD + "redis.convertAndSend(\"news\", book);")),
                arguments("a helper that cannot be read", LIKELY_CACHE, beside("""
                        void tune(long id) { partner.adjust("book:" + id); }""")));
    }

    static Stream<Arguments> state() {
        return Stream.of(
                arguments("a hit that takes the caller's edit", STATE, refreshed("title")),
                arguments("a hit that is edited from itself", STATE, refreshed("book.getTitle() + 1")),
                arguments("a script", LIKELY_STATE, beside("""
                        void sell(long id) { redis.execute(script, List.of("book:" + id)); }""")),
                arguments("a pop", LIKELY_STATE, beside("""
                        Object draw(long id) { return redis.opsForList().leftPop("book:" + id); }""")),
                arguments("a decrement by reference", LIKELY_STATE, beside("""
                        void sell(List<Long> ids) { ids.stream().map(id -> "book:" + id).forEach(redis.opsForValue()::decrement); }""")),
                arguments("a draft", LIKELY_STATE, beside("""
                        void rename(long id, String title) {
                            Book book = rows.selectById(id);
                            book.setTitle(title);
                            redis.opsForValue().set("book:" + id, book, Duration.ofHours(1));
                        }""")),
                arguments("a count that is flushed later", STATE, beside("""
                        void view(long id) { if (redis.opsForValue().increment("book:" + id) % 10 == 0) flush(id); }
                        void flush(long id) { rows.updateViews(id, redis.opsForValue().get("book:" + id)); }""")),
                arguments("a miss that inserts what it stores", STATE, readThrough("""
                        Book model = rows.selectById(id);
                        Book copy = new Book();
                        copy.setTitle(model.getTitle());
                        rows.insert(copy);
                        book = copy;""")),
                arguments("a loader that starts from nothing", STATE, """
                        Object basket(long id) { return through("shelf:" + id, Book::new); }
                        private Object through(String key, Supplier<Object> loader) {
                            Object stored = redis.opsForValue().get(key);
                            if (stored == null) {
                                stored = loader.get();
                                redis.opsForValue().set(key, stored, Duration.ofHours(1));
                            }
                            return stored;
                        }"""),
                arguments("a part of a local entry that is edited", STATE, """
                        final LoadingCache<Long, Book> books =
                                Caffeine.newBuilder().expireAfterWrite(Duration.ofHours(1)).build(id -> rows.selectById(id));
                        void tag(long id, String tag) { books.get(id).getTags().add(tag); }"""));
    }

    private Workspace project(String members) {
        Workspace project = new Workspace(folder).write("Shelf.java", CLASS.formatted(members.indent(4)));
        project.javac().compile().assertPasses();
        return project;
    }

    private static List<TtlEntry> inventory(Workspace project) {
        return Project.open(project.root()).check(List.of(project.root())).inventory();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"caches", "state"})
    void theVerdictFollowsWhatTheCodeDoes(String shape, Kind kind, String members) {
        List<TtlEntry> ttls = inventory(project(members));

        assertThat(ttls)
                .extracting(ttl -> ttl.verdict().kind())
                .as("%s", ttls.stream().map(TtlEntry::verdict).toList())
                .containsOnly(kind);
    }

    @Test
    void eachSubclassIsJudgedByItsOwnCallers() {
        Workspace project = project("""
                abstract class Store {
                    abstract String prefix();
                    Object peek(long id) { return redis.opsForValue().get(prefix() + id); }
                    void put(long id, Object value) { redis.opsForValue().set(prefix() + id, value, Duration.ofHours(1)); }
                }
                class Books extends Store { @Override String prefix() { return "book:"; } }
                class Desks extends Store { @Override String prefix() { return "desk:"; } }
                Books books;
                Desks desks;
                Object find(long id) {
                    Object book = books.peek(id);
                    if (book == null) {
                        book = rows.selectById(id);
                        books.put(id, book);
                    }
                    return book;
                }
                void take(long id, String reader) {
                    if (desks.peek(id) != null) throw new IllegalStateException();
                    desks.put(id, reader);
                }""");

        assertThat(inventory(project))
                .extracting(ttl -> ttl.keyPattern() + " " + ttl.verdict().kind())
                .containsOnly("book:* PROVEN_CACHE", "desk:* STATE");
    }

    @Test
    void aDeadlinePatternThatNamesSomeKeysOfAFamilySparesItsTtl() {
        Workspace project = project(readThrough(LOAD)).settings("deadline-keys = book:rare:*");

        assertThat(project.scan()).isEmpty();
    }

    @Test
    void anAnnotationIsReportedOnlyWhereItsFlagsLetTheAspectWrite() {
        Workspace project = project("""
                @interface Kept { long seconds() default 600; boolean drop() default false; }
                Object around(Kept kept, long id, Supplier<Object> method) {
                    if (kept.drop()) return method.get();
                    Object value = redis.opsForValue().get("kept:" + id);
                    if (value == null) {
                        value = method.get();
                        redis.opsForValue().set("kept:" + id, value, Duration.ofSeconds(kept.seconds()));
                    }
                    return value;
                }
                @Kept Book find(long id) { return rows.selectById(id); } // expect: FixedTtl
                @Kept(drop = true) void save(Book book) { rows.insert(book); }""");

        assertThat(project.scan()).isEqualTo(project.expected()).hasSize(1);
    }

    @Test
    void aKeyThatIsCalledALockIsNoneUnlessItGuardsWork() {
        Workspace project = project("""
                void flip(long id) { if (!redis.opsForValue().setIfAbsent("door:lock:" + id, "1")) redis.delete("door:lock:" + id); }
                void bar(long id) { redis.opsForValue().setIfAbsent("reader:locked:" + id, "1"); }
                void pardon(long id) { redis.delete("reader:locked:" + id); }
                void once(long id) {
                    if (!redis.opsForValue().setIfAbsent("notice:lock:" + id, "1", Duration.ofMinutes(1))) return;
                    try { rows.insert(new Book()); } catch (RuntimeException e) { redis.delete("notice:lock:" + id); throw e; }
                }
                void watch() throws InterruptedException {
                    while (true) {
                        Object version = redis.opsForValue().get("shelf:version");
                        if (version == null) { Thread.sleep(500); continue; }
                        rows.updateViews(1, version);
                    }
                }""");

        assertThat(project.scan()).extracting(Hit::rule).isEmpty();
    }

    @Test
    void aTtlIsFollowedThroughAnOptional() {
        Workspace project = project(
                readThrough(LOAD).replace("Duration.ofHours(1)", "Optional.of(2).map(Duration::ofHours).get()"));

        assertThat(inventory(project))
                .singleElement()
                .satisfies(ttl -> assertThat(ttl.millis()).hasValue(7_200_000));
    }
}
