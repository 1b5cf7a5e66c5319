package dev.cachelint.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import reactor.core.scheduler.Schedulers;

/** What an unchanged application gains. */
class ProtectionTest extends AppFixture {
    enum Style {
        PLAIN,
        SYNC,
        FUTURE,
        FUTURE_IN_SYNC,
        MONO;

        String title(Library library, long id) {
            return switch (this) {
                case PLAIN -> library.title(id);
                case SYNC -> library.titleInSync(id);
                case FUTURE -> library.futureTitle(id).join();
                case FUTURE_IN_SYNC -> library.futureTitleInSync(id).join();
                case MONO ->
                    library.monoTitle(id)
                            .subscribeOn(Schedulers.boundedElastic())
                            .block();
            };
        }
    }

    @Test
    void spreadsTheTtlsOfNamedCachesOnly() {
        Library library = library(GUARDED, PATIENT, "spring.cache.redis.time-to-live=30m");

        LongStream.range(0, 60).forEach(id -> {
            library.title(id);
            library.token(id);
        });

        assertThat(LongStream.range(0, 60)
                        .map(id -> redis.integer("TTL", "book::" + id) / 60)
                        .distinct())
                .hasSizeGreaterThan(6)
                .allMatch(minutes -> minutes >= 45 && minutes <= 60);
        assertThat(LongStream.range(0, 60).map(id -> redis.integer("TTL", "token::" + id)))
                .allMatch(seconds -> seconds > 27 * 60 && seconds <= 30 * 60);
        assertThat(database.readers).containsOnly(Thread.currentThread());
    }

    @Test
    void loadsAColdKeyOnceAndLetsNoRacingLoadUndoAnEviction() throws Exception {
        String[] settings = {GUARDED, PATIENT, "cache-lint.defaults.lease=1h"};
        List<Library> instances = List.of(library(settings), library(settings));
        long lastId = 0;
        for (Style style : Style.values()) {
            long cold = ++lastId;
            if (style != Style.MONO) {
                database.rows.put(cold, "Emma");
                database.loads.set(0);
                database.delayMillis = 200;
                assertThat(together(48, i -> () -> style.title(instances.get(i % 2), cold)))
                        .containsOnly("Emma");
                assertThat(database.loads).as(style.name()).hasValue(1);
                database.delayMillis = 0;
            }
            for (int evicter = 0; evicter < 2; evicter++) {
                raceAnEviction(style, ++lastId, instances.get(0), instances.get(evicter));
            }
        }
    }

    @Test
    void putIfAbsentHasOneWinnerEvenIfItsLeaseLapses() throws Exception {
        String[] settings = {GUARDED, PATIENT, "cache-lint.defaults.lease=1ms", "cache-lint.defaults.max-wait=1h"};
        List<Cache> caches = Stream.of(start(settings), start(settings))
                .map(app -> app.getBean(CacheManager.class).getCache("book"))
                .toList();

        for (int id = 0; id < 60; id++) {
            int key = id;
            assertThat(together(4, i -> () -> caches.get(i % 2).putIfAbsent(key, i)))
                    .containsOnlyOnce((Cache.ValueWrapper) null);
        }
    }

    @Test
    void aValueThatIsBuiltFromAGuardedCacheIsBuiltFromItsCurrentRows() {
        Library guarded = library(GUARDED, PATIENT);
        List<Library> writers = List.of(library(GUARDED, PATIENT), library());

        for (long version = 0; version < 20; version++) {
            writers.get((int) version % 2).rename(7, "title " + version);
            assertThat(guarded.aroundInOtherCache(version, () -> guarded.title(7)))
                    .isEqualTo("title " + version);
        }
    }

    @Test
    void neitherAbandonedCallsNorFanningOutToAnotherCacheUsesUpTheLimit() throws Exception {
        Library library = library(GUARDED, PATIENT, "cache-lint.caches.author.ttl=1h", "cache-lint.defaults.limit=2");
        database.rows.put(7L, "Emma");
        var bothInside = new CountDownLatch(2);

        assertThat(together(
                        2,
                        i -> () -> library.aroundInOtherCache(i, () -> {
                            bothInside.countDown();
                            Await.until("both hold a permit", () -> bothInside.getCount() == 0);
                            return CompletableFuture.supplyAsync(
                                            () -> library.title(7), task -> new Thread(task).start())
                                    .join();
                        })))
                .containsOnly("Emma");

        LongStream.range(20, 22)
                .forEach(id -> assertThatThrownBy(() -> library.neverAnswered(id)
                                .timeout(Duration.ofMillis(300))
                                .block())
                        .hasMessageContaining("Timeout"));
        assertThat(library.title(8)).isNull();
    }

    @Test
    void aPutThatCannotBeReadBackEvicts() {
        Library library = library(GUARDED, PATIENT);
        library.rename(7, "old");
        database.rows.put(7L, "new");

        library.put(7, new Unreadable());

        assertThat(library.title(7)).isEqualTo("new");
    }

    static final class Unreadable implements Serializable {
        private static final long serialVersionUID = 1;

        private Object readResolve() {
            throw new IllegalStateException("cannot be read");
        }
    }

    private void raceAnEviction(Style style, long id, Library reader, Library evicter) throws Exception {
        database.rows.put(id, "old");
        CountDownLatch slowLoad = new CountDownLatch(1);
        database.gate = slowLoad;
        Future<String> slowRead = inBackground(() -> style.title(reader, id));
        Await.until("it is loading", () -> database.running.get() == 1);
        database.gate = new CountDownLatch(0);

        database.rows.put(id, "new");
        evicter.evict(id);
        slowLoad.countDown();

        assertThat(slowRead.get()).isEqualTo("old");
        assertThat(style.title(evicter, id)).as(style.name()).isEqualTo("new");
        assertThat(style.title(reader, id)).as(style.name()).isEqualTo("new");
    }

    @Test
    void callersOfAKeyThatIsNeverCachedAreAllServed() throws Exception {
        Library library = library(GUARDED, PATIENT, "cache-lint.defaults.lease=1h");
        database.delayMillis = 50;

        assertThat(together(48, i -> () -> library.titleUnlessNull(7))).containsOnlyNulls();

        assertThat(database.mostAtOnce.get()).isBetween(2, 8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void servesEveryReadWithRedisKilled(String client) throws Exception {
        var app = start(GUARDED, "spring.data.redis.client-type=" + client);
        Library library = app.getBean(Library.class);
        LongStream.range(0, 128).forEach(id -> database.rows.put(id, "Emma"));
        awaitRedisUp(app, true);
        library.title(0);
        database.delayMillis = 5;

        redis.kill();

        assertThat(together(64, i -> () -> library.title(i) + library.titleInSync(64 + i) + library.title(0)))
                .containsOnly("EmmaEmmaEmma");
        assertThat(database.loads).hasValue(128);
        assertThat(database.mostAtOnce.get()).isLessThanOrEqualTo(8);
        library.rename(1, "Persuasion");
        library.evictAll();
        assertThat(library.title(1)).isEqualTo("Persuasion");
        redis.restart();
        awaitRedisUp(app, true);
    }

    @Test
    void servesWhatItHasWithTheDatabaseDownToo() throws InterruptedException {
        var app = start(GUARDED, "cache-lint.caches.book.local-ttl=100ms");
        Library library = app.getBean(Library.class);
        database.rows.putAll(Map.of(1L, "Emma", 2L, "Emma"));
        awaitRedisUp(app, true);
        library.optionalTitle(1);
        library.titleInSync(2);
        redis.kill();
        awaitRedisUp(app, false);
        Thread.sleep(100);

        database.failure = new UncheckedIOException(new ConnectException());

        for (int i = 0; i < 20; i++) {
            assertThat(library.optionalTitle(1)).contains("Emma");
            assertThat(library.titleInSync(2)).isEqualTo("Emma");
        }
        assertThatThrownBy(() -> library.title(3))
                .isInstanceOfAny(UncheckedIOException.class, CacheUnavailableException.class);
    }

    @Test
    void oneCallerRefreshesAStaleValueWhileOthersAreServedIt() throws Exception {
        Library library = library(
                PATIENT,
                "cache-lint.caches.book.ttl=200ms",
                "cache-lint.caches.book.stale-for=1h",
                "cache-lint.caches.book.lease=1h");
        database.rows.put(1L, "old");
        library.title(1);
        database.rows.put(1L, "new");
        Thread.sleep(250);
        database.gate = new CountDownLatch(1);

        Future<String> refresher = inBackground(() -> library.title(1));
        Await.until("it is loading", () -> database.running.get() == 1);

        assertThat(together(8, i -> () -> library.title(1))).containsOnly("old");
        database.gate.countDown();
        assertThat(refresher.get()).isEqualTo("new");
    }

    @Test
    void aRefusalIsThrownAndTheMethodIsNotRun() {
        Library library = library(
                GUARDED,
                PATIENT,
                "cache-lint.defaults.limit=1",
                "cache-lint.defaults.limit-wait=0",
                "cache-lint.caches.author.ttl=1h");
        assertThat(library.around(5, () -> library.titleInTwoCaches(6)))
                .as("nested loads share a permit")
                .isNull();
        database.gate = new CountDownLatch(1);
        Future<String> busy = inBackground(() -> library.title(1));
        Await.until("it is loading", () -> database.running.get() == 1);

        assertThatThrownBy(() -> library.title(2)).isInstanceOf(CacheUnavailableException.class);

        assertThat(busy).isNotDone();
        assertThat(database.running).hasValue(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lettuce", "jedis"})
    void worksInAClusterWithAnyKey(String client) {
        RedisCluster cluster = closing(RedisCluster.start());
        var app = start(
                GUARDED,
                PATIENT,
                "spring.data.redis.client-type=" + client,
                "spring.data.redis.cluster.nodes=" + RedisServer.HOST + ":"
                        + cluster.primaries().get(0).port());
        var cache = app.getBean(CacheManager.class).getCache("book");
        List<String> keys = List.of("7", "{7}", "{}", "a}b", "a{b", "}{x}", "");

        keys.forEach(key -> cache.put(key, "value of " + key));

        keys.forEach(key ->
                assertThat(cluster.integer("EXISTS", "book::" + key)).as(key).isOne());
        keys.forEach(key -> assertThat(cache.get(key, String.class)).isEqualTo("value of " + key));
        cache.clear();
        Await.until(
                "all are deleted", () -> keys.stream().allMatch(key -> cluster.integer("EXISTS", "book::" + key) == 0));
    }
}
