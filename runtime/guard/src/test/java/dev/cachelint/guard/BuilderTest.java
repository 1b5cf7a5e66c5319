package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.Jedis;

class BuilderTest extends CacheFixture {
    @ParameterizedTest
    @ValueSource(strings = {"", "product:", ":product", "a::b", "{product}", "product *", "a#b"})
    void refusesABadNamespace(String namespace) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> GuardedCache.builder(namespace, 1, KeyFormat.LONG, JsonCodec.of(String.class)))
                .withMessageContaining('"' + namespace + '"');
    }

    @Test
    void namesTheSettingThatIsOutOfRange() {
        Map<String, Runnable> mistakes = Map.of(
                "version", () -> GuardedCache.builder("a", 0, KeyFormat.INTEGER, JsonCodec.of(String.class)),
                "lease", () -> patient().lease(Duration.ZERO),
                "stale time", () -> patient().staleFor(Duration.ofSeconds(-1)),
                "TTL", () -> patient().ttl(Ttl.atMost(Duration.ofDays(100_000))),
                "limit", () -> patient().limit(0, LONG),
                "queue", () -> patient().refreshes(1, 0));

        mistakes.forEach((name, mistake) ->
                assertThatIllegalArgumentException().isThrownBy(mistake::run).withMessageContaining(name));
    }

    @Test
    void refusesOneBareConnection() {
        Jedis connection = closing(new Jedis(RedisServer.HOST, server.port()));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> patient().build(JedisAdapter.of(connection), database))
                .withMessageContaining("pooled");
    }

    @Test
    void theDefaultsBoundEveryKey() {
        var cache = closing(GuardedCache.builder("product:detail", 2, KeyFormat.LONG, JsonCodec.of(String.class))
                .redisTimeout(LONG)
                .build(connect(Client.JEDIS), id -> id == 7 ? "tea" : null));

        cache.get(7L);
        cache.get(8L);

        assertThat(redis.integer("TTL", PREFIX + "7")).isBetween(12 * 60L, 15 * 60L);
        assertThat(redis.integer("TTL", PREFIX + "8")).isBetween(1L, 30L);
    }
}
