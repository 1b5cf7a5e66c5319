package dev.cachelint.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cachelint.runtime.testing.Await;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringBootVersion;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;

/** Runs one suite of annotated methods without the guard and with it, and compares results, loads and keys. */
class SameAsRedisCacheManagerTest extends AppFixture {
    private final List<String> trace = new ArrayList<>();

    @Test
    void runsOnTheExpectedBoot() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("expected.boot"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "spring.data.redis.client-type=lettuce",
                "spring.data.redis.client-type=jedis",
                "spring.cache.redis.cache-null-values=false",
                "spring.cache.redis.key-prefix=shop:"
            })
    void givesTheSameResults(String setting) {
        boolean futures = !setting.endsWith("jedis");
        List<String> plain = run(futures, setting);
        List<String> guarded = run(futures, setting, PATIENT, GUARDED, "cache-lint.caches.author.ttl=1h");

        assertThat(guarded).containsExactlyElementsOf(plain);
        assertThat(plain).contains("title again: Emma, 0 loads", "after evictAll: Persuasion, 1 loads");
    }

    private List<String> run(boolean futures, String... settings) {
        redis.call("FLUSHALL");
        trace.clear();
        database.rows.clear();
        IntStream.range(1, 50).forEach(id -> database.rows.put((long) id, "Emma"));
        try (var app = start(settings)) {
            Library library = app.getBean(Library.class);
            reads(library);
            if (futures) {
                twice("future", () -> library.futureTitle(20).join());
                twice("future in sync", () -> library.futureTitleInSync(21).join());
                twice("batch of futures", () -> {
                    var batch = new CompletableFuture<String>();
                    var titles = IntStream.range(0, 24)
                            .mapToObj(i -> library.batched(60 + i / 2, batch))
                            .toList();
                    batch.complete("Emma");
                    return titles.stream().map(CompletableFuture::join).toList();
                });
                twice("mono", () -> library.monoTitle(22).block());
            }
            byHand(app.getBean(CacheManager.class).getCache("book"));
            trace.add(keys().toString());
            writes(library);
        }
        return List.copyOf(trace);
    }

    private void reads(Library library) {
        twice("title", () -> library.title(1));
        twice("sync", () -> library.titleInSync(2));
        twice("null", () -> library.title(90));
        twice("null in sync", () -> library.titleInSync(91));
        twice("unless", () -> library.titleUnlessNull(92));
        twice("unless, kept", () -> library.titleUnlessNull(3));
        twice("condition", () -> library.titleIfLarge(4));
        twice("optional", () -> library.optionalTitle(5));
        twice("empty optional", () -> library.optionalTitle(93));
        twice("composite key", () -> library.shelf(6, "de", Map.of("a", "b")));
        twice("other composite key", () -> library.shelf(6, "茶", Map.of()));
        library.shelf(6, "茶", Map.of()).clear();
        step("after a caller changed its copy", () -> library.shelf(6, "茶", Map.of()));
        twice("two caches", () -> library.titleInTwoCaches(7));
        library.evict(7);
        twice("second of two caches", () -> library.titleInTwoCaches(7));
        twice("same key within", () -> library.around(8, () -> library.title(8)));
        twice("not serializable", () -> library.notSerializable(9));
        twice("unguarded cache", () -> library.token(1));
        database.failure = new UnsupportedOperationException("own exception");
        twice("failure", () -> library.title(10));
        twice("failure in sync", () -> library.titleInSync(10));
        IntStream.range(100, 140).forEach(id -> step("own exception", () -> library.title(id)));
        database.failure = null;
        twice("after a failure", () -> library.title(10));
    }

    private void writes(Library library) {
        step("put", () -> library.rename(1, "Persuasion"));
        step("after put", () -> library.title(1));
        step("put null", () -> library.rename(2, null));
        step("put and evict", () -> library.renameAndEvictNext(2, "Sanditon"));
        step("after put and evict", () -> library.title(2) + library.title(3));
        library.evict(1);
        twice("after evict", () -> library.title(1));
        step("failed evict", () -> catchThrowable(() -> library.failToEvict(1)));
        step("after failed evict", () -> library.title(1));
        step("early evict", () -> catchThrowable(() -> library.evictAndFail(1)));
        step("after early evict", () -> library.title(1));
        library.evictAll();
        Await.until("cleared keys are gone", () -> keys().size() == 2);
        twice("after evictAll", () -> library.title(1));
        library.evictAllFirst();
        twice("after early evictAll", () -> library.title(2));
        Await.until("cleared keys are gone", () -> keys().size() == 3);
        trace.add(keys().toString());
    }

    private void byHand(Cache cache) {
        step("miss", () -> cache.get("a"));
        step("put if absent", () -> cache.putIfAbsent("a", "first"));
        step("put if present", () -> cache.putIfAbsent("a", "second").get());
        step("typed", () -> cache.get("a", String.class));
        step("wrong type", () -> cache.get("a", Long.class));
        twice("with a loader", () -> cache.get("b", () -> database.read(11)));
        step("failing loader", () -> cache.get("c", () -> Optional.empty().orElseThrow()));
        step("evict if present", () -> cache.evictIfPresent("a"));
        step("evicted", () -> cache.get("a"));
    }

    private List<String> keys() {
        return ((List<?>) redis.call("KEYS", "*"))
                .stream()
                        .map(String::valueOf)
                        .filter(key -> !key.contains(":guard"))
                        .sorted()
                        .toList();
    }

    private void twice(String name, Callable<Object> call) {
        step(name, call);
        step(name + " again", call);
    }

    private void step(String name, Callable<Object> call) {
        int before = database.loads.get();
        String outcome;
        try {
            outcome = String.valueOf(call.call());
        } catch (Exception e) {
            outcome = e.getClass().getName();
        }
        trace.add(name + ": " + outcome + ", " + (database.loads.get() - before) + " loads");
    }
}
