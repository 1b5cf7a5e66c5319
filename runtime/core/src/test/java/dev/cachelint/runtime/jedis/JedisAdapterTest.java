package dev.cachelint.runtime.jedis;

import static dev.cachelint.runtime.testing.RedisServer.HOST;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.contract.AdapterContract;
import dev.cachelint.runtime.contract.LostReplyContract;
import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.testing.RedisSentinel;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.DefaultJedisClientConfig;
import redis.clients.jedis.HostAndPort;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.JedisCluster;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisSentinelPool;
import redis.clients.jedis.Pipeline;
import redis.clients.jedis.Response;
import redis.clients.jedis.Transaction;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.providers.PooledConnectionProvider;

/** Uses only constructors that Jedis 4 and 8 share. */
class JedisAdapterTest {
    private static boolean hasPipelined(Class<?> client) {
        return Stream.of(client.getMethods())
                .anyMatch(method -> method.getName().equals("pipelined"));
    }

    @Nested
    class Unified extends AdapterContract {
        private UnifiedJedis jedis;

        Unified() {
            super(Topology.STANDALONE);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            PooledConnectionProvider pool = new PooledConnectionProvider(
                    new HostAndPort(HOST, port()),
                    DefaultJedisClientConfig.builder().build());
            jedis = closeLater(new UnifiedJedis(pool, 1, Duration.ofMinutes(1)));
            return JedisAdapter.of(jedis);
        }

        @Override
        protected boolean canPipeline() {
            return hasPipelined(UnifiedJedis.class);
        }

        @Test
        void writesBytes() {
            byte[] raw = {0, -1};
            ExpiringWrites.of(JedisAdapter.of(jedis).binary()).set(raw, raw, Ttl.atMost(HOUR));
            assertThat(jedis.get(raw)).isEqualTo(raw);
        }
    }

    @Nested
    class Pooled extends AdapterContract {
        Pooled() {
            super(Topology.STANDALONE);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            return JedisAdapter.of(closeLater(new JedisPool(HOST, port())));
        }
    }

    @Nested
    class LostReplies extends LostReplyContract {
        LostReplies() {
            super(false);
        }

        @Override
        protected RedisAdapter<String, String> connect(int port) {
            return JedisAdapter.of(closeLater(new JedisPool(HOST, port)));
        }
    }

    /** A client that tries again by itself, as the Cluster clients do. */
    @Nested
    class LostRepliesWithRetries extends LostReplyContract {
        LostRepliesWithRetries() {
            super(true);
        }

        @Override
        protected RedisAdapter<String, String> connect(int port) {
            PooledConnectionProvider pool = new PooledConnectionProvider(
                    new HostAndPort(HOST, port),
                    DefaultJedisClientConfig.builder().build());
            return JedisAdapter.of(closeLater(new UnifiedJedis(pool, 5, Duration.ofMinutes(1))));
        }
    }

    @Nested
    class OneConnection extends AdapterContract {
        private Jedis jedis;

        OneConnection() {
            super(Topology.STANDALONE);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            jedis = closeLater(new Jedis(HOST, port()));
            return JedisAdapter.of(jedis);
        }

        /** It does pipeline, but only after the reply to its first write. */
        @Override
        protected boolean canPipeline() {
            return false;
        }

        @Test
        void refusesToLockInsideMulti() {
            Transaction transaction = jedis.multi();
            assertThatThrownBy(() -> locks.acquire(KEY, HOUR)).isInstanceOf(IllegalStateException.class);
            assertThat(transaction.exec()).isEmpty();
        }

        @Test
        void leavesAnOpenPipelineAlone() {
            try (Pipeline pipeline = jedis.pipelined()) {
                Response<Long> count = pipeline.incr("count");
                assertThatThrownBy(() -> locks.acquire(KEY, HOUR)).isInstanceOf(IllegalStateException.class);
                assertThatThrownBy(() -> ExpiringWrites.of(adapter).setAll(Map.of("a", "1"), Ttl.atMost(HOUR)))
                        .isInstanceOf(IllegalStateException.class);
                pipeline.sync();
                assertThat(count.get()).isEqualTo(1);
            }
            assertThat(server.call("KEYS", "*")).isEqualTo(List.of("count"));
        }
    }

    @Nested
    class Cluster extends AdapterContract {
        Cluster() {
            super(Topology.CLUSTER);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            return JedisAdapter.of(closeLater(new JedisCluster(Set.of(new HostAndPort(HOST, port())))));
        }

        @Override
        protected boolean canPipeline() {
            return hasPipelined(JedisCluster.class);
        }

        @Test
        void aBatchFollowsAMigratingSlot() {
            String slot = Long.toString(server.integer("CLUSTER", "KEYSLOT", "{b}"));
            RedisServer from = server.primaries().get(0);
            RedisServer to = server.primaries().get(1);
            to.call("CLUSTER", "SETSLOT", slot, "IMPORTING", (String) from.call("CLUSTER", "MYID"));
            from.call("CLUSTER", "SETSLOT", slot, "MIGRATING", (String) to.call("CLUSTER", "MYID"));
            try {
                ExpiringWrites.of(adapter)
                        .setAll(
                                IntStream.range(0, 5).boxed().collect(toMap(i -> "{b}" + i, i -> "v")),
                                Ttl.atMost(HOUR));
                assertThat(to.integer("DBSIZE")).isEqualTo(5);
            } finally {
                to.call("FLUSHALL");
                List.of(from, to).forEach(node -> node.call("CLUSTER", "SETSLOT", slot, "STABLE"));
            }
        }
    }

    @Nested
    @Tag("failover")
    class Sentinel extends AdapterContract {
        Sentinel() {
            super(Topology.SENTINEL);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            return JedisAdapter.of(
                    closeLater(new JedisSentinelPool(RedisSentinel.MASTER_NAME, Set.of(HOST + ":" + port()))));
        }
    }
}
