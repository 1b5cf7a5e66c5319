package dev.cachelint.drill;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.JsonCodec;
import dev.cachelint.guard.KeyFormat;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.jedis.JedisAdapter;
import java.time.Duration;
import java.util.stream.IntStream;
import redis.clients.jedis.UnifiedJedis;

/** The guarded cache, with its defaults but for the TTL and a limit that fits the pool. */
final class Guarded implements Catalogue {
    private final GuardedCache<Integer, String> cache;

    Guarded(Ttl ttl, UnifiedJedis redis, Database database) {
        cache = GuardedCache.builder("product:name", 1, KeyFormat.INTEGER, JsonCodec.of(String.class))
                .ttl(ttl)
                .limit(Database.CONNECTIONS, Duration.ofMillis(500))
                .build(JedisAdapter.of(redis), database::productName);
    }

    // Not warmUp, whose pacing would spread the expiries that the drill wants together.
    @Override
    public void fill() {
        IntStream.range(0, Database.PRODUCTS).parallel().forEach(cache::get);
    }

    @Override
    public String productName(int id) {
        return cache.get(id).value().orElseThrow();
    }

    @Override
    public void close() {
        cache.close();
    }
}
