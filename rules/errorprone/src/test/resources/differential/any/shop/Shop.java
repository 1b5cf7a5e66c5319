package shop;

import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.serializer.GenericToStringSerializer;
import org.springframework.data.redis.serializer.StringRedisSerializer;
import redis.clients.jedis.Jedis;

/** The clients that each program is given. */
public class Shop implements AutoCloseable {
    final JedisConnectionFactory connections;
    final StringRedisTemplate strings;
    final RedisTemplate<String, Object> objects = new RedisTemplate<>();
    final Jedis jedis;

    public Shop(String host, int port) {
        connections = new JedisConnectionFactory(new RedisStandaloneConfiguration(host, port));
        connections.afterPropertiesSet();
        strings = new StringRedisTemplate(connections);
        // Serializers that differ, so that a rewrite which mixes them up stores other bytes. Values are serialized Java.
        objects.setConnectionFactory(connections);
        objects.setKeySerializer(new StringRedisSerializer());
        objects.setHashValueSerializer(new GenericToStringSerializer<>(Object.class));
        objects.afterPropertiesSet();
        jedis = new Jedis(host, port);
    }

    @Override
    public void close() {
        jedis.close();
        connections.destroy();
    }
}
