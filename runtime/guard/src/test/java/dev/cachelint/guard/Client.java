package dev.cachelint.guard;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.spring.SpringAdapter;
import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisDeployment;
import dev.cachelint.runtime.testing.RedisSentinel;
import dev.cachelint.runtime.testing.RedisServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.Delay;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.springframework.data.redis.connection.RedisClusterConfiguration;
import org.springframework.data.redis.connection.RedisConfiguration;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.JedisClientConfig;

/** The ways to reach Redis. Their timeouts outlast any test, so a caller that waits one out fails its test. */
enum Client {
    LETTUCE,
    JEDIS,
    SPRING;

    private static final Duration TIMEOUT = Duration.ofHours(1);
    private static final ClientResources RESOURCES = ClientResources.builder()
            .reconnectDelay(Delay.constant(Duration.ofMillis(100)))
            .build();

    /** Connects, and hands over what must be closed afterwards. */
    RedisPort connect(RedisDeployment redis, Consumer<AutoCloseable> toClose) {
        return connect(redis, redis.primaries().get(0).port(), toClose);
    }

    /** Does the same through another port, such as a proxy's. */
    RedisPort connect(RedisDeployment redis, int port, Consumer<AutoCloseable> toClose) {
        return switch (this) {
            case LETTUCE -> lettuce(redis, port, toClose);
            case JEDIS -> jedis(port, redis instanceof RedisCluster, toClose);
            case SPRING -> spring(port, redis instanceof RedisCluster, toClose);
        };
    }

    private static RedisPort jedis(int port, boolean cluster, Consumer<AutoCloseable> toClose) {
        var address = new HostAndPort(RedisServer.HOST, port);
        JedisClientConfig config = DefaultJedisClientConfig.builder()
                .socketTimeoutMillis((int) TIMEOUT.toMillis())
                .build();
        var jedis = cluster
                ? redis.clients.jedis.RedisClusterClient.builder()
                        .nodes(Set.of(address))
                        .clientConfig(config)
                        .build()
                : redis.clients.jedis.RedisClient.builder()
                        .hostAndPort(address)
                        .clientConfig(config)
                        .build();
        toClose.accept(jedis);
        return JedisAdapter.of(jedis);
    }

    private static RedisPort lettuce(RedisDeployment redis, int port, Consumer<AutoCloseable> toClose) {
        RedisURI.Builder address = redis instanceof RedisSentinel group
                ? RedisURI.Builder.sentinel(RedisServer.HOST, group.sentinel().port(), RedisSentinel.MASTER_NAME)
                : RedisURI.Builder.redis(RedisServer.HOST, port);
        RedisURI uri = address.withTimeout(TIMEOUT).build();
        if (redis instanceof RedisCluster) {
            RedisClusterClient client = RedisClusterClient.create(RESOURCES, uri);
            toClose.accept(client);
            return LettucePort.of(client.connect());
        }
        RedisClient client = RedisClient.create(RESOURCES, uri);
        toClose.accept(client);
        return LettucePort.of(client.connect());
    }

    private static RedisPort spring(int port, boolean cluster, Consumer<AutoCloseable> toClose) {
        var factory = new LettuceConnectionFactory(
                (RedisConfiguration)
                        (cluster
                                ? new RedisClusterConfiguration(List.of(RedisServer.HOST + ":" + port))
                                : new RedisStandaloneConfiguration(RedisServer.HOST, port)),
                LettuceClientConfiguration.builder()
                        .clientResources(RESOURCES)
                        .commandTimeout(TIMEOUT)
                        .build());
        factory.afterPropertiesSet();
        toClose.accept(factory::destroy);
        return SpringAdapter.of(new StringRedisTemplate(factory));
    }
}
