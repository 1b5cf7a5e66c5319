package dev.cachelint.runtime.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.contract.ConnectedTest;
import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Fills real {@code RedisCache}s, and reads their TTLs back. */
abstract class SpringCacheFixture extends ConnectedTest {
    static final Duration BASE = Duration.ofHours(100);
    static final int ENTRIES = 60;

    RedisCacheWriter plainWriter;

    SpringCacheFixture() {
        super(Topology.STANDALONE);
    }

    @Override
    protected RedisAdapter<String, String> connect() {
        RedisConnectionFactory factory = Driver.LETTUCE.connect(Topology.STANDALONE, port());
        closeLater(((DisposableBean) factory)::destroy);
        plainWriter = RedisCacheWriter.nonLockingRedisCacheWriter(factory);
        return SpringAdapter.of(new StringRedisTemplate(factory));
    }

    static RedisCache cache(String name, RedisCacheWriter writer, RedisCacheConfiguration configuration) {
        return (RedisCache) RedisCacheManager.builder(writer)
                .cacheDefaults(configuration)
                .enableStatistics()
                .build()
                .getCache(name);
    }

    /** Returns each entry's TTL in seconds. */
    List<Long> fill(Cache cache, BiConsumer<Cache, Integer> write) {
        empty();
        IntStream.range(0, ENTRIES).forEach(key -> write.accept(cache, key));
        // From 4.0, put returns before Redis has answered.
        Await.until("all entries are stored", () -> server.integer("DBSIZE") == ENTRIES);
        return IntStream.range(0, ENTRIES)
                .mapToObj(key -> server.integer("TTL", cache.getName() + "::" + key))
                .toList();
    }

    void assertEveryKindOfWriteIsJittered(Cache cache) {
        List<BiConsumer<Cache, Integer>> writes = List.of(
                (target, key) -> target.put(key, "v"),
                (target, key) -> target.put(key, null),
                (target, key) -> target.putIfAbsent(key, "v"),
                (target, key) -> target.get(key, () -> "v"));
        for (BiConsumer<Cache, Integer> write : writes) {
            List<Long> ttls = fill(cache, write);
            assertThat(ttls).allSatisfy(ttl -> assertThat(ttl).isBetween(79 * 3_600L, BASE.toSeconds()));
            assertThat(ttls.stream().map(ttl -> ttl / 3_600).distinct()).hasSizeGreaterThan(8);
        }
        assertThat(cache.get(0, String.class)).isEqualTo("v");
    }
}
