package dev.cachelint.runtime.spring;

import static dev.cachelint.runtime.testing.RedisServer.HOST;

import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.testing.RedisSentinel;
import java.util.Set;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.RedisSentinelConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;

/** The clients that Spring Data Redis runs on. */
enum Driver {
    JEDIS,
    LETTUCE;

    RedisConnectionFactory connect(Topology topology, int port) {
        Set<String> nodes = Set.of(HOST + ":" + port);
        RedisConnectionFactory factory = switch (topology) {
            case STANDALONE -> {
                var server = new RedisStandaloneConfiguration(HOST, port);
                yield this == JEDIS ? new JedisConnectionFactory(server) : new LettuceConnectionFactory(server);
            }
            case CLUSTER -> {
                var cluster = new RedisClusterConfiguration(nodes);
                yield this == JEDIS ? new JedisConnectionFactory(cluster) : new LettuceConnectionFactory(cluster);
            }
            case SENTINEL -> {
                var group = new RedisSentinelConfiguration(RedisSentinel.MASTER_NAME, nodes);
                yield this == JEDIS ? new JedisConnectionFactory(group) : new LettuceConnectionFactory(group);
            }
        };
        try {
            ((InitializingBean) factory).afterPropertiesSet();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return factory;
    }
}
