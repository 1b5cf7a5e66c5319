package dev.cachelint.benchmarks.runtime;

import static dev.cachelint.runtime.testing.RedisServer.HOST;

import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.lettuce.LettuceAdapter;
import dev.cachelint.runtime.spring.SpringAdapter;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SetArgs;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.RedisClient;
import redis.clients.jedis.params.SetParams;

/** The clients, each with its default settings. */
public enum Client {
    JEDIS,
    LETTUCE,
    SPRING;

    static final Duration TTL = Duration.ofHours(1);

    /** One client, reached through the adapter and by its own {@code SET PX}. */
    record Connected(RedisAdapter<String, String> adapter, BiConsumer<String, String> ownSet, Runnable close) {}

    Connected connect(int port) {
        long millis = TTL.toMillis();
        return switch (this) {
            case JEDIS -> {
                RedisClient jedis = RedisClient.create(HOST, port);
                yield new Connected(
                        JedisAdapter.of(jedis),
                        (key, value) ->
                                jedis.set(key, value, SetParams.setParams().px(millis)),
                        jedis::close);
            }
            case LETTUCE -> {
                var client = io.lettuce.core.RedisClient.create(RedisURI.create(HOST, port));
                var connection = client.connect();
                yield new Connected(
                        LettuceAdapter.of(connection),
                        (key, value) -> connection.sync().set(key, value, SetArgs.Builder.px(millis)),
                        client::shutdown);
            }
            case SPRING -> {
                var factory = new LettuceConnectionFactory(HOST, port);
                factory.afterPropertiesSet();
                var template = new StringRedisTemplate(factory);
                yield new Connected(
                        SpringAdapter.of(template),
                        (key, value) -> template.opsForValue().set(key, value, TTL),
                        factory::destroy);
            }
        };
    }
}
