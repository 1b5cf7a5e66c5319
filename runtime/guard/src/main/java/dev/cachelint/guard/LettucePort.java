package dev.cachelint.guard;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import dev.cachelint.runtime.lettuce.LettuceAdapter;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.output.ValueOutput;
import io.lettuce.core.protocol.AsyncCommand;
import io.lettuce.core.protocol.Command;
import io.lettuce.core.protocol.CommandArgs;
import io.lettuce.core.protocol.CommandType;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The fastest way to connect a {@link GuardedCache}. With any other port, each Redis hit passes through one of the
 * cache's threads, so that the caller can stop waiting; with this one, the caller waits on Lettuce's own future.
 */
public final class LettucePort implements RedisPort, AsyncReads {
    private static final ByteArrayCodec BYTES = ByteArrayCodec.INSTANCE;

    private final StatefulConnection<byte[], byte[]> connection;
    private final RedisPort adapter;

    private LettucePort(StatefulConnection<byte[], byte[]> connection) {
        this.connection = connection;
        adapter = LettuceAdapter.of(connection, BYTES);
    }

    /**
     * Adapts a stand-alone, Sentinel or Cluster connection with any codec, and never closes it. The connection may be
     * shared, but not with {@code MULTI}, blocking commands or manual flushing, and must read from primaries.
     */
    @SuppressWarnings("unchecked") // A dispatched command brings its own codec.
    public static RedisPort of(StatefulConnection<?, ?> connection) {
        return new LettucePort((StatefulConnection<byte[], byte[]>) connection);
    }

    @Override
    public Future<byte @Nullable []> sendGet(byte[] key) {
        var command = new AsyncCommand<>(
                new Command<>(CommandType.GET, new ValueOutput<>(BYTES), new CommandArgs<>(BYTES).addKey(key)));
        connection.dispatch(command);
        return command;
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return adapter.get(key);
    }

    @Override
    public void set(byte[] key, byte[] value, long ttlMillis) {
        adapter.set(key, value, ttlMillis);
    }

    @Override
    public boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis) {
        return adapter.setIfAbsent(key, value, ttlMillis);
    }

    @Override
    public void setAll(List<ExpiringEntry> entries) {
        adapter.setAll(entries);
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        return adapter.eval(script, keys, arguments);
    }
}
