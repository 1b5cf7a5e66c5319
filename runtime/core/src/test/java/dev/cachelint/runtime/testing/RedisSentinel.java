package dev.cachelint.runtime.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A primary, its replica, and one Sentinel that watches them. */
public final class RedisSentinel implements RedisDeployment {
    /** The name that clients ask the Sentinel for. */
    public static final String MASTER_NAME = "primary";

    private final List<RedisServer> servers = new ArrayList<>();
    private RedisServer primary;
    private RedisServer replica;
    private RedisServer sentinel;

    private RedisSentinel() {}

    /** Starts the group, with these extra arguments for both data servers, and waits until it can fail over. */
    public static RedisSentinel start(String... arguments) {
        RedisSentinel group = new RedisSentinel();
        try {
            group.form(List.of(arguments));
            return group;
        } catch (RuntimeException | AssertionError e) {
            group.close();
            throw e;
        }
    }

    private void form(List<String> arguments) {
        String data = "save \"\"\nrepl-diskless-sync-delay 0\n";
        primary = add(data, arguments);
        String address = RedisServer.HOST + " " + primary.port();
        replica = add(data + "replicaof " + address, arguments);
        awaitReplication();
        // Too patient to fail over because the machine is busy; failOver() shortens the wait.
        sentinel = add(
                "sentinel monitor %1$s %2$s 1\nsentinel down-after-milliseconds %1$s 60000"
                        .formatted(MASTER_NAME, address),
                List.of("--sentinel"));
        Await.until(
                "the Sentinel knows the replica",
                () -> String.valueOf(sentinel.call("SENTINEL", "REPLICAS", MASTER_NAME))
                        .contains("master-link-status, ok"));
    }

    private RedisServer add(String configuration, List<String> arguments) {
        RedisServer server = RedisServer.start(configuration, arguments);
        servers.add(server);
        return server;
    }

    public RedisServer sentinel() {
        return sentinel;
    }

    @Override
    public List<RedisServer> primaries() {
        return List.of(primary);
    }

    @Override
    public @Nullable Object call(String... command) {
        return primary.call(command);
    }

    /** Lets the replica catch up, kills the primary, and waits until the Sentinel has promoted the replica. Once. */
    public void failOver() {
        awaitReplication();
        primary.kill();
        sentinel.call("SENTINEL", "SET", MASTER_NAME, "down-after-milliseconds", "1000");
        List<String> promoted = List.of(RedisServer.HOST, Integer.toString(replica.port()));
        Await.until(
                "the replica is promoted",
                () -> promoted.equals(sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", MASTER_NAME)));
        sentinel.call("SENTINEL", "SET", MASTER_NAME, "down-after-milliseconds", "60000");
        primary = replica;
    }

    private void awaitReplication() {
        String marker = "replicated:" + UUID.randomUUID();
        primary.call("SET", marker, "");
        Await.until("the replica has caught up", () -> replica.integer("EXISTS", marker) == 1);
        primary.call("DEL", marker);
        Await.until("the replica has caught up", () -> replica.integer("EXISTS", marker) == 0);
    }

    @Override
    public void close() {
        servers.forEach(RedisServer::close);
    }
}
