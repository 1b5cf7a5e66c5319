package dev.cachelint.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Connection;
import redis.clients.jedis.Protocol;
import redis.clients.jedis.Protocol.Command;
import redis.clients.jedis.exceptions.JedisConnectionException;
import redis.clients.jedis.exceptions.JedisDataException;

/** A connection to one server. None of the commands that the audit sends writes. */
final class AuditConnection implements AutoCloseable {
    record Page(String nextCursor, List<byte[]> keys) {}

    private final RedisAddress address;
    private final Socket socket;
    private final Connection connection;
    private boolean hasAnswered;
    private boolean hasAskedNotToTouch;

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

    RedisAddress address() {
        return address;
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

    /** For each key, in one round trip: the first bytes of its value, or the server's refusal as an exception. */
    List<Object> firstBytes(List<byte[]> keys, int count) {
        if (!hasAskedNotToTouch) {
            hasAskedNotToTouch = true;
            // From Redis 7.2 on, this keeps a read from putting off the key's eviction. Others refuse it.
            call(Command.CLIENT, "NO-TOUCH", "ON");
        }
        return exchange(() -> {
            keys.forEach(key -> connection.sendCommand(
                    Command.GETRANGE, key, Protocol.toByteArray(0), Protocol.toByteArray(count - 1)));
            return connection.getMany(keys.size());
        });
    }

    Object require(Command command, String... arguments) {
        Object reply = call(command, arguments);
        if (reply instanceof JedisDataException refusal) {
            throw refused(command.toString(), refusal);
        }
        return reply;
    }

    AuditException refused(String what, JedisDataException refusal) {
        String reason = reason(refusal);
        return new AuditException(
                reason.startsWith("NOAUTH")
                        ? address + " needs a password; put it in " + RedisAddress.PASSWORD_VARIABLE
                        : address + " refused " + what + ": " + reason);
    }

    /** The reply, or the server's refusal as an exception. */
    Object call(Command command, String... arguments) {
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

    static String reason(Object refusal) {
        return AuditWording.printable(String.valueOf(((JedisDataException) refusal).getMessage()));
    }

    static String text(@Nullable Object reply) {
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
