package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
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

    @Test
    void eachLocalEntryDrawsItsOwnTtl() {
        var tier = new LocalTier<Integer, String>(1_000, LASTING);

        long[] minutes = IntStream.range(0, 100)
                .mapToObj(key -> tier.land(key, tier.newFlight(), new Row<>("tea", 1, Long.MAX_VALUE)))
                .mapToLong(entry -> NANOSECONDS.toMinutes(entry.expiresAt - System.nanoTime()))
                .distinct()
                .toArray();

        assertThat(minutes).hasSizeGreaterThan(8);
        assertThat(LongStream.of(minutes)).allMatch(minute -> minute >= 47 && minute <= 60);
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
    void closingEndsEveryThreadAndRefusesCalls() {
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
        Await.until(
                "its threads have ended",
                () -> Thread.getAllStackTraces().keySet().stream()
                        .noneMatch(thread -> thread.getName().endsWith(cache.name())));
    }
}
