package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** A connection to one server. Every command that the audit sends is in this class, and none of them writes. */
final class AuditConnection implements AutoCloseable {
    record Page(String nextCursor, List<byte[]> keys) {}

    private final RedisAddress address;
    private final Socket socket;
    private final Connection connection;
    private boolean hasAnswered;

    private AuditConnection(RedisAddress address, Socket socket) {
        this.address = address;
        this.socket = socket;
        this.connection = new Connection(() -> socket);
    }

    static AuditConnection connect(Dialer dialer, RedisAddress address) {
        AuditConnection node = new AuditConnection(address, dialer.open(address));
        try {
            node.logIn();
            if (address.database() != 0) {
                node.require(Command.SELECT, Integer.toString(address.database()));
            }
            return node;
        } catch (AuditException e) {
            node.close();
            throw e;
        }
    }

    private void logIn() {
        if (address.user().isEmpty() && address.password().isEmpty()) {
            return;
        }
        Object reply = address.user().isEmpty()
                ? call(Command.AUTH, address.password())
                : call(Command.AUTH, address.user(), address.password());
        if (reply instanceof JedisDataException refusal) {
            // Its text is not shown, since a server may quote the command.
            throw new AuditException(address + " refused the login: "
                    + (String.valueOf(refusal.getMessage()).matches("WRONGPASS.*|ERR invalid password")
                            ? "the user or the password is wrong"
                            : "it may have no password, or be too old for users"));
        }
    }

    /** The servers that hold the keys: this one, or each primary of its cluster. */
    List<RedisAddress> primaries() {
        String mode = mode();
        if (mode.equals("sentinel")) {
            throw new AuditException(address + " is a Sentinel, which holds no keys; give the primary or a replica");
        }
        if (!mode.equals("cluster")) {
            return List.of(address);
        }
        List<RedisAddress> primaries = new ArrayList<>();
        for (Object range : (List<?>) require(Command.CLUSTER, "SLOTS")) {
            List<?> primary = (List<?>) ((List<?>) range).get(2);
            String host = text(primary.get(0));
            // A node that does not know its own address is where the client found the cluster.
            primaries.add(address.at(host.isEmpty() ? address.host() : host, ((Long) primary.get(1)).intValue()));
        }
        if (primaries.isEmpty()) {
            throw new AuditException(address + " is in a cluster that serves no slot");
        }
        return primaries.stream().distinct().toList();
    }

    /** Every user may send HELLO. A server without it has no users either, so there INFO is allowed. */
    private String mode() {
        if (call(Command.HELLO, "2") instanceof List<?> fields) {
            List<String> words = fields.stream().map(AuditConnection::text).toList();
            return words.get(words.indexOf("mode") + 1);
        }
        return text(require(Command.INFO, "server")).replaceFirst("(?s).*redis_mode:(\\w+).*", "$1");
    }

    Page scan(String cursor, String pattern, int count) {
        List<?> reply = (List<?>) require(Command.SCAN, cursor, "MATCH", pattern, "COUNT", Integer.toString(count));
        return new Page(
                text(reply.get(0)),
                ((List<?>) reply.get(1)).stream().map(byte[].class::cast).toList());
    }

    /** For each key, in one round trip: what PTTL gave as a {@code Long}, or the server's refusal as an exception. */
    List<Object> remainingMillis(List<byte[]> keys) {
        return exchange(() -> {
            keys.forEach(key -> connection.sendCommand(Command.PTTL, key));
            return connection.getMany(keys.size());
        });
    }

    private Object require(Command command, String... arguments) {
        Object reply = call(command, arguments);
        if (reply instanceof JedisDataException refusal) {
            String reason = AuditWording.printable(String.valueOf(refusal.getMessage()));
            throw new AuditException(
                    reason.startsWith("NOAUTH")
                            ? address + " needs a password; put it in " + RedisAddress.PASSWORD_VARIABLE
                            : address + " refused " + command + ": " + reason);
        }
        return reply;
    }

    private Object call(Command command, String... arguments) {
        return exchange(() -> {
            connection.sendCommand(command, arguments);
            return connection.getMany(1).get(0);
        });
    }

    private <T> T exchange(Supplier<T> roundTrip) {
        try {
            T reply = roundTrip.get();
            hasAnswered = true;
            return reply;
        } catch (JedisConnectionException e) {
            String hint = address.tls()
                    ? "; if it asks for a client certificate, give --cert and --key"
                    : "; if it uses TLS, start the address with rediss://";
            throw new AuditException(address + " does not answer ("
                    + AuditWording.printable(String.valueOf(e.getMessage())) + ")" + (hasAnswered ? "" : hint));
        }
    }

    private static String text(@Nullable Object reply) {
        return reply instanceof byte[] bytes ? new String(bytes, UTF_8) : "";
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // Nothing was written that could be lost, and an earlier failure must stay the one that is shown.
        }
    }
}
