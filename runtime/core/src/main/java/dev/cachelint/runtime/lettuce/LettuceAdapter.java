package dev.cachelint.runtime.lettuce;

import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.ScriptReply;
import io.lettuce.core.LettuceFutures;
import io.lettuce.core.RedisFuture;
import io.lettuce.core.RedisNoScriptException;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.output.CommandOutput;
import io.lettuce.core.output.NestedMultiOutput;
import io.lettuce.core.output.StatusOutput;
import io.lettuce.core.output.ValueListOutput;
import io.lettuce.core.output.ValueOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import io.lettuce.core.protocol.ProtocolKeyword;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Connects the helpers to a stand-alone, Sentinel or Cluster connection of Lettuce 6 or 7. Calls wait for as long as
 * the connection's timeout. They flush the connection, so they get a real answer even when auto-flush is off. The
 * adapter does not own the connection, and never closes it. Every command goes to a primary, whatever the connection's
 * {@code ReadFrom}.
 *
 * @param <K> the type of keys and hash fields
 * @param <V> the type of values and members
 */
public final class LettuceAdapter<K, V> implements RedisAdapter<K, V> {
    private static final RedisCodec<byte[], byte[]> BYTES = ByteArrayCodec.INSTANCE;

    private final StatefulConnection<byte[], byte[]> connection;
    private final RedisCodec<K, V> codec;

    @SuppressWarnings("unchecked") // A dispatched command brings its own codec; the connection's is never used.
    private LettuceAdapter(StatefulConnection<K, V> connection, RedisCodec<K, V> codec) {
        this.connection = (StatefulConnection<byte[], byte[]>) requireNonNull(connection, "connection");
        this.codec = requireNonNull(codec, "codec");
    }

    /** Adapts a connection that was opened with no codec, and so speaks UTF-8 strings. */
    public static LettuceAdapter<String, String> of(StatefulConnection<String, String> connection) {
        return of(connection, StringCodec.UTF8);
    }

    /** Adapts a connection that was opened with {@code codec}. */
    public static <K, V> LettuceAdapter<K, V> of(StatefulConnection<K, V> connection, RedisCodec<K, V> codec) {
        return new LettuceAdapter<>(connection, codec);
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return await(sendGet(key));
    }

    /** Sends {@code GET} and returns at once, without flushing the connection. */
    public RedisFuture<byte[]> sendGet(byte[] key) {
        return send(PrimaryKeyword.GET, new ValueOutput<>(BYTES), new CommandArgs<>(BYTES).addKey(key));
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        if (connection instanceof StatefulRedisConnection && !keys.isEmpty()) {
            return await(
                    send(PrimaryKeyword.MGET, new ValueListOutput<>(BYTES), new CommandArgs<>(BYTES).addKeys(keys)));
        }
        return awaitAll(keys.stream().map(this::sendGet).collect(Collectors.toList()));
    }

    @Override
    public void set(byte[] key, byte[] value, long ttlMillis) {
        await(sendSet(setArguments(key, value, ttlMillis)));
    }

    @Override
    public boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis) {
        return await(sendSet(setArguments(key, value, ttlMillis).add("NX"))) != null;
    }

    @Override
    public void setAll(List<ExpiringEntry> entries) {
        awaitAll(entries.stream()
                .map(entry -> sendSet(setArguments(entry.key(), entry.value(), entry.ttlMillis())))
                .collect(Collectors.toList()));
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        try {
            return eval(PrimaryKeyword.EVALSHA, script.sha1(), keys, arguments);
        } catch (RedisNoScriptException e) {
            return eval(PrimaryKeyword.EVAL, script.source(), keys, arguments);
        }
    }

    @Override
    public List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        if (keys.size() == 1) {
            return singletonList(eval(script, keys.get(0), arguments.get(0)));
        }
        // By its source, which spares a server that lacks the script one round trip for each key.
        List<RedisFuture<List<Object>>> sent = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            sent.add(send(scriptCall(PrimaryKeyword.EVAL, script.source(), keys.get(i), arguments.get(i))));
        }
        return awaitAll(sent).stream().map(ScriptReply::new).collect(Collectors.toList());
    }

    @Override
    public Object client() {
        return connection;
    }

    @Override
    public byte[] encodeKey(K key) {
        return bytes(codec.encodeKey(key));
    }

    @Override
    public byte[] encodeValue(V value) {
        return bytes(codec.encodeValue(value));
    }

    @Override
    public @Nullable V decodeValue(byte[] bytes) {
        return codec.decodeValue(ByteBuffer.wrap(bytes));
    }

    private ScriptReply eval(PrimaryKeyword type, String script, List<byte[]> keys, List<byte[]> arguments) {
        CountedCommand<List<Object>> command = scriptCall(type, script, keys, arguments);
        List<Object> reply = await(send(command));
        return new ScriptReply(reply, command.wasResent());
    }

    private static CountedCommand<List<Object>> scriptCall(
            PrimaryKeyword type, String script, List<byte[]> keys, List<byte[]> arguments) {
        CommandArgs<byte[], byte[]> all = new CommandArgs<>(BYTES)
                .add(script.getBytes(StandardCharsets.UTF_8))
                .add(keys.size())
                .addKeys(keys)
                .addValues(arguments);
        return new CountedCommand<>(type, new NestedMultiOutput<>(BYTES), all);
    }

    private static CommandArgs<byte[], byte[]> setArguments(byte[] key, byte[] value, long ttlMillis) {
        return new CommandArgs<>(BYTES).addKey(key).addValue(value).add("PX").add(ttlMillis);
    }

    private RedisFuture<String> sendSet(CommandArgs<byte[], byte[]> arguments) {
        return send(CommandType.SET, new StatusOutput<>(BYTES), arguments);
    }

    private <T> RedisFuture<T> send(
            ProtocolKeyword type, CommandOutput<byte[], byte[], T> output, CommandArgs<byte[], byte[]> arguments) {
        return send(new Command<>(type, output, arguments));
    }

    private <T> RedisFuture<T> send(Command<byte[], byte[], T> command) {
        if (connection instanceof StatefulRedisConnection && ((StatefulRedisConnection<?, ?>) connection).isMulti()) {
            throw new IllegalStateException(
                    "The connection is inside MULTI, where Redis gives no answer yet: call this before or after it");
        }
        AsyncCommand<byte[], byte[], T> reply = new AsyncCommand<>(command);
        connection.dispatch(reply);
        return reply;
    }

    private <T> List<T> awaitAll(List<RedisFuture<T>> sent) {
        List<T> replies = new ArrayList<>(sent.size());
        try {
            sent.forEach(command -> replies.add(await(command)));
            return replies;
        } catch (RuntimeException e) {
            // Or a reconnect would run these commands long after the caller was told that they failed.
            sent.forEach(command -> command.cancel(true));
            throw e;
        }
    }

    private <T> T await(RedisFuture<T> command) {
        connection.flushCommands();
        return LettuceFutures.awaitOrCancel(command, connection.getTimeout().toNanos(), TimeUnit.NANOSECONDS);
    }

    private static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.duplicate().get(bytes);
        return bytes;
    }
}
