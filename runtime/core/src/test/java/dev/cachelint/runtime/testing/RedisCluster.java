package dev.cachelint.runtime.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Redis Cluster of three primaries. */
public final class RedisCluster implements RedisDeployment {
    private static final int NODES = 3;
    private static final int SLOTS = 16_384;

    private final List<RedisServer> nodes = new ArrayList<>();

    private RedisCluster() {}

    /** Starts the nodes, each with these extra arguments, and waits until all of them serve. */
    public static RedisCluster start(String... arguments) {
        RedisCluster cluster = new RedisCluster();
        try {
            cluster.form(List.of(arguments));
            return cluster;
        } catch (RuntimeException | AssertionError e) {
            cluster.close();
            throw e;
        }
    }

    private void form(List<String> arguments) {
        for (int i = 0; i < NODES; i++) {
            RedisServer node = RedisServer.start("save \"\"\ncluster-enabled yes", arguments);
            List<RedisServer> earlier = List.copyOf(nodes);
            nodes.add(node);
            Stream<String> slots =
                    IntStream.range(i * SLOTS / NODES, (i + 1) * SLOTS / NODES).mapToObj(Integer::toString);
            node.call(Stream.concat(Stream.of("CLUSTER", "ADDSLOTS"), slots).toArray(String[]::new));
            node.call("CLUSTER", "SET-CONFIG-EPOCH", Integer.toString(i + 1));
            earlier.forEach(other -> node.call("CLUSTER", "MEET", RedisServer.HOST, Integer.toString(other.port())));
        }
        for (RedisServer node : nodes) {
            Await.until(
                    "the cluster is formed",
                    () -> String.valueOf(node.call("CLUSTER", "INFO")).contains("cluster_state:ok"));
        }
    }

    @Override
    public List<RedisServer> primaries() {
        return List.copyOf(nodes);
    }

    @Override
    public @Nullable Object call(String... command) {
        try {
            return nodes.get(0).call(command);
        } catch (IllegalStateException e) {
            String reply = String.valueOf(e.getMessage());
            return nodes.stream()
                    .filter(node -> reply.startsWith("MOVED") && reply.endsWith(":" + node.port()))
                    .findFirst()
                    .orElseThrow(() -> e)
                    .call(command);
        }
    }

    @Override
    public void close() {
        nodes.forEach(RedisServer::close);
    }
}
