package dev.cachelint.guard;

import dev.cachelint.guard.redis.AsyncReads;
import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import dev.cachelint.runtime.lettuce.LettuceAdapter;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.List;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * The fastest way to connect a {@link GuardedCache}. With any other port, each Redis hit passes through one of the
 * cache's threads, so that the caller can stop waiting; with this one, the caller waits on Lettuce's own future.
 */
public final class LettucePort implements RedisPort, AsyncReads {
    private final LettuceAdapter<byte[], byte[]> adapter;

    private LettucePort(StatefulConnection<byte[], byte[]> connection) {
        adapter = LettuceAdapter.of(connection, ByteArrayCodec.INSTANCE);
    }

    /**
     * Adapts a stand-alone, Sentinel or Cluster connection with any codec, and never closes it. The connection may be
     * shared, but not with {@code MULTI}, blocking commands or manual flushing.
     */
    @SuppressWarnings("unchecked") // A dispatched command brings its own codec.
    public static RedisPort of(StatefulConnection<?, ?> connection) {
        return new LettucePort((StatefulConnection<byte[], byte[]>) connection);
    }

    @Override
    public Future<byte[]> sendGet(byte[] key) {
        return adapter.sendGet(key);
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        return adapter.getAll(keys);
    }

    @Override
    public List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        return adapter.evalEach(script, keys, arguments);
    }

    @Override
    public Object client() {
        return adapter.client();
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
