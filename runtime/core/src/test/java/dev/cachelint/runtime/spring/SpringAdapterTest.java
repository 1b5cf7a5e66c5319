package dev.cachelint.runtime.spring;

import dev.cachelint.runtime.contract.Topology;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

class SpringAdapterTest {
    @Nested
    class LettuceStandalone extends TemplateContract {
        LettuceStandalone() {
            super(Driver.LETTUCE);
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
