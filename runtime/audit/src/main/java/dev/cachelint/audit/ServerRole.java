package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisDataException;

/** What a server says of its place in a deployment. Versions and ACLs differ in which commands will tell. */
final class ServerRole {
    private final AuditConnection server;
    private final RedisAddress address;
    private final Map<String, String> facts = new HashMap<>();

    ServerRole(AuditConnection server) {
        this.server = server;
        this.address = server.address();
        // Every user may send HELLO from Redis 6.2.2 on, but only INFO tells of a replica's link.
        if (server.call(Command.HELLO, "2") instanceof List<?> fields) {
            for (int i = 0; i + 1 < fields.size(); i += 2) {
                facts.put(AuditConnection.text(fields.get(i)), AuditConnection.text(fields.get(i + 1)));
            }
        }
        if (!isPrimary()) {
            AuditConnection.text(server.call(Command.INFO))
                    .lines()
                    .map(line -> line.split(":", 2))
                    .filter(pair -> pair.length == 2)
                    .forEach(pair -> facts.put(pair[0].equals("redis_mode") ? "mode" : pair[0], pair[1]));
        }
    }

    /** The servers that hold the keys: this one, or each primary of its cluster. */
    List<RedisAddress> keyHolders() {
        return switch (facts.getOrDefault("mode", "")) {
            case "sentinel" ->
                throw new AuditException(
                        address + " is a Sentinel, which holds no keys; give the primary or a replica");
            case "cluster" -> primaries(server.require(Command.CLUSTER, "SLOTS"));
            case "" -> keyHoldersBySlots();
            default -> List.of(address);
        };
    }

    private List<RedisAddress> keyHoldersBySlots() {
        Object slots = server.call(Command.CLUSTER, "SLOTS");
        if (!(slots instanceof JedisDataException refusal)) {
            return primaries(slots);
        }
        if (String.valueOf(refusal.getMessage()).contains("cluster support disabled")) {
            return List.of(address);
        }
        throw server.refused(Command.INFO + " and " + Command.CLUSTER, refusal);
    }

    private List<RedisAddress> primaries(Object slots) {
        List<RedisAddress> primaries = new ArrayList<>();
        for (Object range : (List<?>) slots) {
            List<?> primary = (List<?>) ((List<?>) range).get(2);
            String host = AuditConnection.text(primary.get(0));
            // A node that does not know its own address is where the client found the cluster.
            primaries.add(address.at(host.isEmpty() ? address.host() : host, ((Long) primary.get(1)).intValue()));
        }
        if (primaries.isEmpty()) {
            throw new AuditException(address + " is in a cluster that serves no slot");
        }
        return primaries.stream().distinct().toList();
    }

    /** A replica without its primary answers as usual, from old keys or from none. */
    void requireCurrentKeys() {
        if (facts.getOrDefault("master_link_status", "up").equals("down")) {
            throw new AuditException(
                    address + " is a replica that is not in sync with its primary; audit the primary, or wait");
        }
    }

    /** Where the link cannot be seen, only keys show that a replica has ever synced. */
    void requireTrulyEmpty() {
        if (!isPrimary() && !facts.containsKey("master_link_status")) {
            throw new AuditException(
                    address + " shows no keys, and may be a replica that has not synced; allow INFO, which tells");
        }
    }

    private boolean isPrimary() {
        return facts.getOrDefault("role", "").equals("master");
    }
}
