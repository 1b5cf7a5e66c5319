package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisProxy;
import dev.cachelint.runtime.testing.RedisSentinel;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OutageTest extends CacheFixture {

    @ParameterizedTest
    @CsvSource({
        "LETTUCE, killed",
        "LETTUCE, frozen",
        "JEDIS, killed",
        "JEDIS, frozen",
        "SPRING, killed",
        "SPRING, frozen"
    })
    void loadsStayWithinTheLimitAndTheCacheRecovers(Client client, String fate) throws Exception {
        IntStream.range(0, 256).forEach(key -> database.rows.put("cold" + key, "coffee"));
        database.rows.put("hot", "tea");
        var cache = node(patient().limit(4, LONG).redisTimeout(QUICK), connect(client));
        read(cache, "hot");
        database.delayMillis = 2;

        Runnable fail = fate.equals("killed") ? server::kill : server::freeze;
        Runnable recover = fate.equals("killed") ? server::restart : server::thaw;

        fail.run();
        database.hold();
        Future<List<String>> readers = inBackground(() -> together(
                64,
                thread -> () -> IntStream.range(0, 4)
                        .mapToObj(i -> read(cache, "cold" + (thread * 4 + i)) + " " + read(cache, "hot"))
                        .distinct()
                        .collect(Collectors.joining())));
        database.awaitRunning(4);
        database.release();

        assertThat(readers.get()).containsOnly("coffee tea");
        assertThat(database.loads).hasValue(1 + 256);
        Await.until("the outage shows", () -> !cache.stats().isRedisUp());

        recover.run();

        assertRecovers(cache);
        assertThat(database.mostAtOnce).hasValue(4);
    }

    @Test
    void onceRedisIsKnownToHangNoCallerWaitsForIt() {
        var port = new FaultyPort(connect(Client.JEDIS));
        var cache = node(patient().redisTimeout(QUICK), port);
        server.freeze();
        Await.until("the outage shows", () -> !cache.stats().isRedisUp());

        IntStream.range(0, 100).forEach(key -> read(cache, "cold" + key));

        assertThat(cache.invalidate("7")).isFalse();
        assertThat(port.gets).hasValue(0);
        assertThat(port.entryScripts).hasValue(0);
        server.thaw();
        assertRecovers(cache);
    }

    @Test
    void startsWithoutRedis() {
        database.rows.put("7", "tea");
        RedisPort port = connect(Client.JEDIS);
        server.kill();

        var cache = closing(patient().build(port, database));

        assertThat(read(cache, "7")).isEqualTo("tea");
        server.restart();
        assertRecovers(cache);
    }

    @ParameterizedTest
    @EnumSource
    void worksInAClusterAndOutlivesAFrozenShard(Client client) {
        redis = closing(RedisCluster.start());
        List<String> keys = Stream.concat(
                        Stream.of("{a}", "b{", "}{c", "{}", "", "茶 #1"),
                        IntStream.range(0, 30).mapToObj(Integer::toString))
                .toList();
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        for (String value : List.of("old", "new")) {
            for (String key : keys) {
                database.rows.put(key, value);
                assertThat(writer.invalidate(key)).isTrue();
            }
            keys.forEach(key -> awaitValue(other, key, value));
            keys.forEach(key -> assertThat(read(writer, key)).isEqualTo(value));
        }
        assertThat(database.loads).hasValue(2 * keys.size());

        var cache = node(patient().redisTimeout(QUICK), connect(client));
        RedisServer withoutLog = redis.primaries().stream()
                .filter(shard -> List.of().equals(shard.call("KEYS", LOG)))
                .findFirst()
                .orElseThrow();
        withoutLog.freeze();
        keys.forEach(key -> assertThat(read(cache, key)).isEqualTo("new"));
        Await.until(
                "the outage shows",
                () -> read(cache, "cold" + UUID.randomUUID()) == null
                        && !cache.stats().isRedisUp());
        withoutLog.thaw();
        assertRecovers(cache);
    }

    @Test
    void followsASentinelFailover() {
        RedisSentinel group = closing(RedisSentinel.start());
        redis = group;
        database.rows.put("7", "old");
        var writer = node(patient().redisTimeout(QUICK), connect(Client.LETTUCE));
        var other = node(patient().redisTimeout(QUICK), connect(Client.LETTUCE));
        read(other, "7");

        group.failOver();
        database.rows.put("7", "new");
        writer.invalidate("7");

        awaitValue(other, "7", "new");
        assertRecovers(writer);
    }

    @ParameterizedTest
    @EnumSource
    void withTheDatabaseDownTooAValueIsServedForItsWholeLife(Client client) throws InterruptedException {
        database.rows.putAll(Map.of("7", "tea", "8", "coffee"));
        var cache = node(defaults().ttl(LASTING).localTier(100, BRIEF).redisTimeout(QUICK), connect(client));
        read(cache, "7");
        read(cache, "8");
        server.kill();
        Await.until("the outage shows", () -> !cache.stats().isRedisUp());
        Thread.sleep(BRIEF.max().toMillis());

        assertThat(cache.getIfPresent("7")).contains("tea");
        database.failing = true;
        assertThat(cache.get("7"))
                .matches(Lookup::isStale)
                .extracting(Lookup::value)
                .isEqualTo(Optional.of("tea"));
        database.hold();
        assertThat(read(cache, "8")).as("while the database hangs").isEqualTo("coffee");

        database.rows.put("7", "new");
        database.failing = false;
        database.release();
        awaitValue(cache, "7", "new");
    }

    @Test
    void aValuePastItsLocalTtlIsNotServedIfItCanBeLoaded() throws InterruptedException {
        database.rows.put("7", "old");
        var cache = node(patient().localTier(100, BRIEF).staleFor(Duration.ZERO));
        read(cache, "7");
        server.kill();
        database.rows.put("7", "new");
        Thread.sleep(BRIEF.max().toMillis());

        assertThat(read(cache, "7")).isEqualTo("new");
    }

    @ParameterizedTest
    @EnumSource(names = {"JEDIS", "SPRING"})
    void aBacklogOnAWarmRedisIsNoOutage(Client client) throws Exception {
        List<String> keys = keys(400);
        node(patient().bulkLoader(some -> Map.of())).getAll(keys);
        RedisProxy proxy = closing(RedisProxy.before(server));
        var cache = node(defaults().redisTimeout(Duration.ofSeconds(2)), connect(client, proxy));
        // With eight connections, the last caller waits for longer than the timeout.
        proxy.delayReplies(80);

        together(keys.size(), i -> () -> read(cache, keys.get(i)));

        assertThat(database.loads).hasValue(0);
    }

    private void assertRecovers(GuardedCache<String, String> cache) {
        Await.until("entries reach Redis again", () -> {
            String key = "probe" + UUID.randomUUID();
            read(cache, key);
            return String.valueOf(entry(key)).startsWith("1:M:")
                    && cache.stats().pendingInvalidations() == 0;
        });
    }
}
