package dev.cachelint.runtime.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.springframework.data.redis.cache.RedisCacheConfiguration.defaultCacheConfig;

import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.Await;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheWriter;

class JitteredCacheWriterTest extends SpringCacheFixture {
    @Test
    void jittersEveryKindOfWrite() {
        assertEveryKindOfWriteIsJittered(cache(
                "products",
                JitteredCacheWriter.of(plainWriter, "regions", "products"),
                defaultCacheConfig().entryTtl(BASE)));
    }

    @Test
    void aCacheWithoutATtlKeepsNone() {
        RedisCache cache =
                cache("regions", JitteredCacheWriter.of(plainWriter, "regions", "products"), defaultCacheConfig());
        assertThat(fill(cache, (target, key) -> target.put(key, "v"))).containsOnly(-1L);
    }

    @Test
    void aCacheThatIsNotNamedKeepsItsTtl() {
        RedisCache tokens = cache(
                "tokens",
                JitteredCacheWriter.of(plainWriter, "products"),
                defaultCacheConfig().entryTtl(BASE));
        assertThat(fill(tokens, (target, key) -> target.put(key, "v"))).allMatch(ttl -> ttl > BASE.toSeconds() - 120);
    }

    @Test
    void aPolicyCanSpareACacheOfDeadlines() {
        RedisCacheWriter writer = JitteredCacheWriter.of(
                plainWriter, (name, ttl) -> name.equals("tokens") ? Ttl.exactly(ttl) : Ttl.atMost(ttl));
        RedisCache tokens = cache("tokens", writer, defaultCacheConfig().entryTtl(BASE));
        assertThat(fill(tokens, (target, key) -> target.put(key, "v"))).allMatch(ttl -> ttl > BASE.toSeconds() - 120);
    }

    @Test
    void everythingElseReachesTheWriter() {
        RedisCacheWriter writer = JitteredCacheWriter.of(plainWriter, "regions", "products");
        RedisCache cache = cache("products", writer, defaultCacheConfig().entryTtl(BASE));
        fill(cache, (target, key) -> target.put(key, "v"));
        Await.until("the puts are counted", () -> cache.getStatistics().getPuts() == ENTRIES);

        cache.evict(0);
        Await.until("one entry is gone", () -> server.integer("DBSIZE") == ENTRIES - 1);
        cache.clear();
        Await.until("all entries are gone", () -> server.integer("DBSIZE") == 0);

        assertThatIllegalArgumentException().isThrownBy(() -> writer.put("products", null, bytes("v"), BASE));
        assertThat(List.of(writer).indexOf(writer)).isZero();
    }
}
