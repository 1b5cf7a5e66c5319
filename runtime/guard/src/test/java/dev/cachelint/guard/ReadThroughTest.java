package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisProxy;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReadThroughTest extends CacheFixture {
    @ParameterizedTest
    @EnumSource
    void readsEachTierInTurn(Client client) {
        database.rows.put("7", "tea");
        var first = node(patient(), connect(client));
        var second = node(patient(), connect(client));

        assertThat(List.of(read(first, "7"), read(first, "7"), read(second, "7"), read(second, "7")))
                .containsOnly("tea");

        assertThat(database.loads).hasValue(1);
        assertThat(first.stats().localHits()).isOne();
        assertThat(first.stats().redisHits()).isZero();
        assertThat(second.stats().redisHits()).isOne();
        assertThat(second.stats().localHits()).isOne();
    }

    @Test
    void aRedisHitIsOneGetAndALocalHitIsNone() {
        database.rows.put("7", "tea");
        read(node(patient()), "7");
        var port = new FaultyPort(connect(Client.JEDIS));
        var cache = node(patient(), port);

        read(cache, "7");
        read(cache, "7");

        assertThat(port.gets).hasValue(1);
        assertThat(port.entryScripts).hasValue(0);
    }

    @Test
    void directReadsStayOnTheCallersThreadAndSurviveAnOutage() {
        database.rows.putAll(Map.of("7", "tea", "8", "coffee"));
        read(node(patient()), "7");
        var port = new FaultyPort(connect(Client.JEDIS));
        var cache = node(patient().directReads(), port);

        assertThat(read(cache, "7")).isEqualTo("tea");
        assertThat(port.lastReader).isSameAs(Thread.currentThread());
        assertThat(cache.stats().redisHits()).isOne();

        server.kill();
        assertThat(read(cache, "8")).isEqualTo("coffee");
    }

    @Test
    void eachEntryDrawsItsOwnTtlInRedis() {
        var cache = node(patient().staleFor(Duration.ofMinutes(10)));

        List<Long> minutes = IntStream.range(0, 100)
                .mapToObj(Integer::toString)
                .map(key -> {
                    database.rows.put(key, "tea");
                    read(cache, key);
                    return redis.integer("TTL", PREFIX + key) / 60;
                })
                .distinct()
                .toList();

        assertThat(minutes).hasSizeGreaterThan(8).allMatch(minute -> minute >= 57 && minute <= 70);
    }

    @ParameterizedTest
    @EnumSource
    void aColdPageIsOneQueryAndAWarmOneIsOneRoundTrip(Client client) {
        List<Set<String>> queries = new CopyOnWriteArrayList<>();
        BulkLoader<String, String> evenRows = keys -> {
            queries.add(Set.copyOf(keys));
            return keys.stream()
                    .filter(key -> Integer.parseInt(key) % 2 == 0)
                    .collect(toMap(key -> key, key -> "row" + key));
        };
        var first = node(patient().bulkLoader(evenRows), connect(client));
        first.put("4", "put");

        Map<String, Lookup<String>> page = first.getAll(keys(50));

        assertThat(queries).singleElement().matches(keys -> keys.size() == 49 && !keys.contains("4"));
        assertThat(page.keySet()).containsExactlyElementsOf(keys(50));
        assertThat(Stream.of("2", "3", "4").map(key -> page.get(key).value().orElse("none")))
                .containsExactly("row2", "none", "put");
        RedisProxy proxy = closing(RedisProxy.before(server));
        var second = node(patient(), connect(client, proxy));
        var requests = new AtomicInteger();
        proxy.loseRepliesTo(request -> request.contains(PREFIX) && requests.incrementAndGet() < 0);
        assertThat(second.getAll(keys(50), evenRows).toString()).isEqualTo(page.toString());
        assertThat(requests).hasValue(1);
        assertThat(queries).hasSize(1);
    }

    @Test
    void overlappingPagesLoadEachKeyOnceAndHeedInvalidations() throws Exception {
        keys(30).forEach(key -> database.rows.put(key, "old"));
        List<String> loaded = new CopyOnWriteArrayList<>();
        var mayReturn = new CountDownLatch(1);
        BulkLoader<String, String> slow = keys -> {
            Map<String, String> rows = Map.copyOf(database.rows);
            loaded.addAll(keys);
            mayReturn.await();
            return rows;
        };
        var nodes = List.of(node(patient().bulkLoader(slow)), node(patient().bulkLoader(slow)));
        var pages = inBackground(() ->
                together(3, i -> () -> nodes.get(i % 2).getAll(keys(30).subList(5 * i, 20 + 5 * i))));
        Await.until("every key is being loaded", () -> loaded.size() >= 30);
        assertThat(loaded).doesNotHaveDuplicates();

        database.rows.put("0", "new");
        nodes.get(1).invalidate("0");
        mayReturn.countDown();

        assertThat(pages.get()).allMatch(page -> page.size() == 20);
        assertThat(read(nodes.get(0), "0")).isEqualTo("new");
    }

    @Test
    void aCallerThatJoinedAFailedBatchLoadsItsOwnKey() throws Exception {
        database.rows.put("1", "tea");
        var cache = node(patient());
        var mayFail = new CountDownLatch(1);
        var page = inBackground(() -> cache.getAll(List.of("1", "bad"), keys -> {
            mayFail.await();
            throw new IllegalArgumentException("bad row");
        }));
        Await.until("the batch is loading", () -> cache.stats().runningLoads() == 1);
        var single = new FutureTask<>(() -> read(cache, "1"));
        Thread waiter = new Thread(single);
        waiter.start();
        Await.until("the other is waiting", () -> waiter.getState() == Thread.State.TIMED_WAITING);

        mayFail.countDown();

        assertThat(single.get()).isEqualTo("tea");
        assertThatThrownBy(page::get).hasRootCauseMessage("bad row");
    }

    @Test
    void aPageThatIsSlowToStoreAndLargerThanTheLocalTierIsServedWhole() {
        var slow = defaults().ttl((key, value) -> {
            LockSupport.parkNanos(2_000_000);
            return LASTING;
        });
        BulkLoader<String, String> all = keys -> keys.stream().collect(toMap(key -> key, key -> "row"));

        assertThat(slow.localTier(10, LASTING).buildWithoutRedis(database).getAll(keys(800), all))
                .hasSize(800);
        assertThat(node(defaults()).getAll(keys(800), all)).hasSize(800);
        assertThat((List<?>) redis.call("KEYS", PREFIX + "*")).hasSize(800);
    }

    @Test
    void withoutABulkLoaderAPageIsLoadedKeyByKey() {
        database.rows.putAll(Map.of("1", "tea", "2", "coffee"));
        read(node(patient()), "1");

        var page = node(patient()).getAll(List.of("2", "1", "3", "2"));

        assertThat(page.values().stream().map(lookup -> lookup.value().orElse("none")))
                .containsExactly("coffee", "tea", "none");
        assertThat(database.loads).hasValue(3);
    }

    @Test
    void aCallMayBringItsLoaderOrLoadNothingOrNotWait() throws Exception {
        database.rows.put("8", "coffee");
        var cache = node(patient());
        assertThat(cache.getIfPresent("7")).isEmpty();
        assertThat(cache.get("7", key -> "tea").value()).contains("tea");
        assertThat(node(patient()).getIfPresent("7")).contains("tea");
        assertThat(cache.getAsync("7")).isDone();
        database.hold();

        var later = cache.getAsync("8");

        database.awaitRunning(1);
        assertThat(later).isNotDone();
        assertThat(cache.getIfPresent("8")).isEmpty();
        database.release();
        assertThat(later.get().value()).contains("coffee");
        database.failing = true;
        assertThatThrownBy(cache.getAsync("9")::get).hasCauseInstanceOf(LoadFailedException.class);
    }

    @Test
    void eachEntryMayHaveATtlOfItsOwn() {
        database.rows.putAll(Map.of("token", "5", "product", "60"));
        var cache = node(patient().ttl((key, minutes) -> {
            Duration life = Duration.ofMinutes(Long.parseLong(minutes));
            return key.equals("token") ? Ttl.exactly(life) : Ttl.atMost(life);
        }));

        cache.getAll(List.of("token", "product"));

        assertThat(redis.integer("TTL", PREFIX + "token")).isBetween(200L, 300L);
        assertThat(redis.integer("TTL", PREFIX + "product")).isBetween(76 * 60L, 90 * 60L);
    }

    @Test
    void theLocalTierIsBoundedInSizeAndTime() {
        var small = node(patient().localTier(5, LASTING));
        var brief = node(patient().localTier(100, BRIEF));
        Await.until("keys are evicted", () -> {
            IntStream.range(0, 20).forEach(key -> read(small, "key" + key));
            return small.stats().redisHits() > 0;
        });

        Await.until(
                "a key expires",
                () -> read(brief, "key0") == null && brief.stats().redisHits() > 1);

        assertThat(database.loads).hasValue(20);
    }

    @Test
    void aMissingRowIsRememberedBriefly() {
        var first = node(patient());
        assertThat(first.get("7").value()).isEmpty();
        assertThat(node(patient()).get("7").value()).isEmpty();
        assertThat(database.loads).hasValue(1);

        var forgetful = node(patient().missingTtl(BRIEF));
        assertThat(forgetful.get("8").value()).isEmpty();
        database.rows.put("8", "new");
        awaitValue(forgetful, "8", "new");
    }

    @Test
    void theMembershipTestTurnsKeysAwayAndIsAskedEachTime() {
        var port = new FaultyPort(connect(Client.JEDIS));
        var cache = node(patient().mayExist(database.rows::containsKey), port);

        assertThat(cache.get("7").value()).isEmpty();
        assertThat(port.gets).hasValue(0);
        assertThat(database.loads).hasValue(0);
        assertThat(cache.stats().turnedAway()).isOne();

        database.rows.put("7", "tea");
        assertThat(read(cache, "7")).isEqualTo("tea");
    }

    @Test
    void aFailedLoadIsThrownCachesNothingAndFreesTheLease() {
        database.rows.put("7", "tea");
        database.failing = true;
        var cache = node(patient().fallback(key -> "fallback"));

        assertThatThrownBy(() -> cache.get("7"))
                .isInstanceOf(LoadFailedException.class)
                .hasCauseInstanceOf(IOException.class);

        database.failing = false;
        assertThat(read(node(patient()), "7")).isEqualTo("tea");
        assertThat(read(cache, "7")).isEqualTo("tea");
    }

    @Test
    void aValueThatCannotBeEncodedFailsTheLoadAndFreesTheLease() {
        var cache = closing(patient(JsonCodec.of(Object.class)).build(connect(Client.JEDIS), key -> new Object()));

        assertThatThrownBy(() -> cache.get("7"))
                .isInstanceOf(LoadFailedException.class)
                .hasMessageContaining("cannot encode a java.lang.Object");
        assertThat(node(patient()).get("7").value()).isEmpty();
    }

    @Test
    void aFullRedisStillServesWhatItHas() {
        database.rows.putAll(Map.of("old", "tea", "new", "coffee"));
        read(node(patient()), "old");
        var cache = node(patient());
        redis.call("CONFIG", "SET", "maxmemory", "1");

        assertThat(read(cache, "new")).isEqualTo("coffee");
        assertThat(read(cache, "old")).isEqualTo("tea");

        assertThat(cache.stats().redisHits()).isOne();
    }

    @Test
    void keysThatWouldShareAnEntryAreRefused() {
        var cache = node(patient());
        KeyFormat<Long> lossy = KeyFormat.of(id -> Long.toString(id % 10), Long::valueOf);

        assertThatIllegalArgumentException().isThrownBy(() -> cache.get("\ud800"));
        assertThatIllegalArgumentException().isThrownBy(() -> lossy.encode(17L)).withMessageContaining("17");
    }

    @Test
    void publishesMetrics() {
        database.rows.put("7", "tea");
        var cache = node(patient());
        var registry = new SimpleMeterRegistry();
        new GuardedCacheMetrics(cache).bindTo(registry);

        IntStream.range(0, 3).forEach(unused -> read(cache, "7"));

        var hits = registry.get("cache.guard.hits").tags("cache", "product:detail:v2", "tier", "local");
        assertThat(hits.functionCounter().count()).isEqualTo(2);
        assertThat(registry.get("cache.guard.loads").functionCounter().count()).isOne();
        assertThat(registry.get("cache.guard.load.time").functionTimer())
                .matches(timer -> timer.count() == 1 && timer.totalTime(NANOSECONDS) > 0);
        assertThat(registry.get("cache.guard.redis.up").gauge().value()).isOne();
        assertThat(registry.get("cache.guard.breaker.state")
                        .tag("state", "closed")
                        .gauge()
                        .value())
                .isOne();
        assertThat(registry.get("cache.guard.breaker.state")
                        .tag("state", "open")
                        .gauge()
                        .value())
                .isZero();
    }

    @Test
    void closingEndsThePollingAndRefusesCalls() {
        database.rows.put("7", "tea");
        var cache = GuardedCache.builder("closing", 1, KeyFormat.STRING, JsonCodec.of(String.class))
                .ttl(BRIEF)
                .staleFor(LONG)
                .build(connect(Client.JEDIS), database);
        Await.until("a refresh has run", () -> read(cache, "7") != null && database.loads.get() > 1);

        cache.close();
        cache.close();

        assertThatIllegalStateException().isThrownBy(() -> cache.get("7"));
        assertThatIllegalStateException().isThrownBy(() -> cache.invalidate("7"));
        assertThatIllegalStateException().isThrownBy(cache::invalidateAll);
        Await.until("it polls no more", () -> {
            long before = calls("evalsha");
            Thread.sleep(400);
            return calls("evalsha") == before;
        });
    }
}
