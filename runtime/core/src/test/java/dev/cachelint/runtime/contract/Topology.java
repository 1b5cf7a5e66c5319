package dev.cachelint.runtime.contract;

import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisDeployment;
import dev.cachelint.runtime.testing.RedisSentinel;
import dev.cachelint.runtime.testing.RedisServer;

/** The deployments that every adapter is tested against. */
public enum Topology {
    STANDALONE,
    CLUSTER,
    /** The suite runs after a failover, through a client that connected before it. */
    SENTINEL;

    // A Cluster takes seconds to form, so the suites share one, which stops with the JVM.
    private static RedisCluster cluster;

    RedisDeployment start() {
        return switch (this) {
            case STANDALONE -> RedisServer.start();
            case CLUSTER -> sharedCluster();
            case SENTINEL -> RedisSentinel.start();
        };
    }

    void stop(RedisDeployment deployment) {
        if (this != CLUSTER) {
            deployment.close();
        }
    }

    private static synchronized RedisCluster sharedCluster() {
        if (cluster == null) {
            cluster = RedisCluster.start();
        }
        return cluster;
    }
}
