package shop;

import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.redisson.Redisson;
import org.redisson.api.RedissonClient;
import org.redisson.client.codec.StringCodec;
import org.redisson.config.Config;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.serializer.GenericToStringSerializer;
import org.springframework.data.redis.serializer.StringRedisSerializer;
import redis.clients.jedis.Jedis;

/** The clients that each program is given. */
public class Shop implements AutoCloseable {
    /** The time of the local caches, which only a program or the test moves. */
    public final AtomicLong nanos = new AtomicLong();

    final JedisConnectionFactory connections;
    final StringRedisTemplate strings;
    final RedisTemplate<String, Object> objects = new RedisTemplate<>();
    final Jedis jedis;
    final StatefulRedisConnection<String, String> lettuce;
    final RedissonClient redisson;
    private final RedisClient lettuceClient;

    public Shop(String host, int port) {
        connections = new JedisConnectionFactory(new RedisStandaloneConfiguration(host, port));
        connections.afterPropertiesSet();
        strings = new StringRedisTemplate(connections);
        // Serializers that differ, so that a rewrite which mixes them up stores other bytes. Values are serialized Java.
        objects.setConnectionFactory(connections);
        objects.setKeySerializer(new StringRedisSerializer());
        objects.setHashValueSerializer(new GenericToStringSerializer<>(Object.class));
        objects.afterPropertiesSet();
        jedis = new Jedis(host, port, 60_000);
        lettuceClient = RedisClient.create(RedisURI.create(host, port));
        lettuce = lettuceClient.connect();
        Config config = new Config().setCodec(StringCodec.INSTANCE).setNettyThreads(2);
        config.useSingleServer()
                .setAddress("redis://" + host + ":" + port)
                .setTimeout(60_000)
                .setConnectionMinimumIdleSize(1);
        redisson = Redisson.create(config);
    }

    /** The lock lapses, and another holder takes it. In a script, so that the linter sees no second writer. */
    void passOn(String lock) {
        if (lock != null) {
            jedis.eval("redis.call('set', ARGV[1], 'next holder')", 0, lock);
        }
    }

    /** Another holder has the lock for a moment. */
    void occupy(String lock) {
        jedis.eval("redis.call('set', ARGV[1], 'other', 'px', 60)", 0, lock);
    }

    @Override
    public void close() {
        redisson.shutdown(0, 10, TimeUnit.SECONDS);
        lettuceClient.shutdown(0, 10, TimeUnit.SECONDS);
        jedis.close();
        connections.destroy();
    }
}
