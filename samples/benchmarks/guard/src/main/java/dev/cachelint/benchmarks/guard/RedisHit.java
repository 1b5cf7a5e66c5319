package dev.cachelint.benchmarks.guard;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.LettucePort;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.RedisServer;
import io.lettuce.core.RedisAsyncCommandsImpl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.springframework.cache.Cache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;

/**
 * A local miss that hits Redis, against Spring's {@code RedisCache} on the same driver and the same JSON codec. The
 * local tier holds one entry, so each read also pays for an insertion and an eviction.
 */
public class RedisHit extends Relay {
    public enum Driver {
        LETTUCE,
        JEDIS,
        JEDIS_DIRECT
    }

    @Param
    public Driver driver;

    private Cache spring;
    private int next;

    @Override
    GuardedCache<Long, Product> prepare(RedisServer server) {
        var configuration = RedisCacheConfiguration.defaultCacheConfig()
                .entryTtl(HOUR.max())
                .serializeValuesWith(SerializationPair.fromSerializer(new SameJson()));
        RedisConnectionFactory connections = springConnections(server);
        spring = RedisCacheManager.builder(connections)
                .cacheDefaults(configuration)
                .build()
                .getCache("product");
        Stream.of(IDS).forEach(id -> spring.putIfAbsent(id, Product.of(id)));
        var builder = builder().localTier(1, HOUR);
        return (driver == Driver.JEDIS_DIRECT ? builder.directReads() : builder)
                .build(port(server, connections), Product::of);
    }

    @Override
    void verify() {
        if (guarded.stats().localHits() > guarded.stats().redisHits() / 200) {
            throw new IllegalStateException("Over one read in 200 was a local hit");
        }
    }

    @Benchmark
    public Object redis() {
        next = (next + 1) % IDS.length;
        return rivalsTurn
                ? spring.get(IDS[next]).get()
                : guarded.get(IDS[next]).value().orElseThrow();
    }

    private RedisConnectionFactory springConnections(RedisServer server) {
        var address = new RedisStandaloneConfiguration(RedisServer.HOST, server.port());
        if (driver != Driver.LETTUCE) {
            var factory = new JedisConnectionFactory(
                    address, JedisClientConfiguration.builder().usePooling().build());
            factory.afterPropertiesSet();
            toClose.push(factory::destroy);
            return factory;
        }
        var factory = new LettuceConnectionFactory(address);
        factory.afterPropertiesSet();
        toClose.push(factory::destroy);
        return factory;
    }

    private RedisPort port(RedisServer server, RedisConnectionFactory connections) {
        if (driver != Driver.LETTUCE) {
            var jedis = redis.clients.jedis.RedisClient.create(server.uri());
            toClose.push(jedis);
            return JedisAdapter.of(jedis);
        }
        // The very connection that Spring uses, so that neither side is luckier with its I/O thread.
        try (var shared = connections.getConnection()) {
            return LettucePort.of(
                    ((RedisAsyncCommandsImpl<?, ?>) shared.getNativeConnection()).getStatefulConnection());
        }
    }

    private static final class SameJson implements RedisSerializer<Product> {
        @Override
        public byte[] serialize(Product product) {
            try {
                return JSON.encode(product);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public Product deserialize(byte[] bytes) {
            try {
                return JSON.decode(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
