package dev.cachelint.runtime.spring;

import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.contract.LostReplyContract;
import dev.cachelint.runtime.contract.ReplicaReadsContract;
import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.testing.RedisServer;
import io.lettuce.core.ReadFrom;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.data.redis.connection.RedisStaticMasterReplicaConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceClientConfiguration;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

class SpringAdapterTest {
    @Nested
    class LettuceStandalone extends TemplateContract {
        LettuceStandalone() {
            super(Driver.LETTUCE);
        }
    }

    abstract static class LostReplies extends LostReplyContract {
        private final Driver driver;

        LostReplies(Driver driver) {
            super(driver == Driver.LETTUCE);
            this.driver = driver;
        }

        @Override
        protected RedisAdapter<String, String> connect(int port) {
            var factory = driver.connect(Topology.STANDALONE, port);
            closeLater(((DisposableBean) factory)::destroy);
            return SpringAdapter.of(new StringRedisTemplate(factory));
        }
    }

    @Nested
    class LettuceLostReplies extends LostReplies {
        LettuceLostReplies() {
            super(Driver.LETTUCE);
        }
    }

    @Nested
    class JedisLostReplies extends LostReplies {
        JedisLostReplies() {
            super(Driver.JEDIS);
        }
    }

    @Nested
    class LettuceReplicaReads extends ReplicaReadsContract {
        @Override
        protected RedisAdapter<String, String> connect(int primary, int replica) {
            var servers = new RedisStaticMasterReplicaConfiguration(RedisServer.HOST, primary);
            servers.addNode(RedisServer.HOST, replica);
            var factory = new LettuceConnectionFactory(
                    servers,
                    LettuceClientConfiguration.builder()
                            .readFrom(ReadFrom.REPLICA_PREFERRED)
                            .build());
            factory.afterPropertiesSet();
            closeLater(factory::destroy);
            return SpringAdapter.of(new StringRedisTemplate(factory));
        }
    }

    @Nested
    class LettuceCluster extends SpringContract {
        LettuceCluster() {
            super(Driver.LETTUCE, Topology.CLUSTER);
        }
    }

    @Nested
    @Tag("failover")
    class LettuceSentinel extends SpringContract {
        LettuceSentinel() {
            super(Driver.LETTUCE, Topology.SENTINEL);
        }
    }

    @Nested
    class JedisStandalone extends TemplateContract {
        JedisStandalone() {
            super(Driver.JEDIS);
        }
    }

    @Nested
    class JedisCluster extends SpringContract {
        JedisCluster() {
            super(Driver.JEDIS, Topology.CLUSTER);
        }
    }

    @Nested
    @Tag("failover")
    class JedisSentinel extends SpringContract {
        JedisSentinel() {
            super(Driver.JEDIS, Topology.SENTINEL);
        }
    }
}
