package dev.cachelint.runtime.jedis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.ScriptReply;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.commands.JedisBinaryCommands;
import redis.clients.jedis.exceptions.JedisNoScriptException;
import redis.clients.jedis.params.SetParams;
import redis.clients.jedis.util.Pool;

/**
 * Connects the helpers to Jedis 4 to 8. Keys and values are UTF-8 strings, or bytes through {@link #binary()}. The
 * adapter does not own the client, and never closes it.
 *
 * @param <T> the type of keys and values
 */
public final class JedisAdapter<T> implements RedisAdapter<T, T> {
    /** Lends the client for one call. */
    private interface Client {
        <R extends @Nullable Object> R call(Function<JedisBinaryCommands, R> command);
    }

    private final Client client;
    private final boolean threadSafe;
    private final Function<T, byte[]> encoder;
    private final Function<byte[], T> decoder;

    private JedisAdapter(Client client, boolean threadSafe, Function<T, byte[]> encoder, Function<byte[], T> decoder) {
        this.client = client;
        this.threadSafe = threadSafe;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    /** Adapts a pooled, Cluster or Sentinel client: {@code JedisPooled}, {@code JedisCluster}, {@code RedisClient}. */
    public static JedisAdapter<String> of(UnifiedJedis jedis) {
        return ofStrings(direct(jedis), true);
    }

    /** Adapts a {@code JedisPool} or {@code JedisSentinelPool}. Each call borrows a connection and returns it. */
    public static JedisAdapter<String> of(Pool<Jedis> pool) {
        requireNonNull(pool, "pool");
        Client borrowing = new Client() {
            @Override
            public <R extends @Nullable Object> R call(Function<JedisBinaryCommands, R> command) {
                try (Jedis jedis = pool.getResource()) {
                    return command.apply(jedis);
                }
            }
        };
        return ofStrings(borrowing, true);
    }

    /** Adapts one connection, for the thread that holds it. Its locks cannot be renewed in the background. */
    public static JedisAdapter<String> of(Jedis connection) {
        return ofStrings(direct(connection), false);
    }

    /** Returns an adapter over the same client whose keys and values are byte arrays. */
    public JedisAdapter<byte[]> binary() {
        return new JedisAdapter<>(client, threadSafe, Function.identity(), Function.identity());
    }

    private static JedisAdapter<String> ofStrings(Client client, boolean threadSafe) {
        return new JedisAdapter<>(client, threadSafe, text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));
    }

    private static Client direct(JedisBinaryCommands jedis) {
        requireNonNull(jedis, "jedis");
        return new Client() {
            @Override
            public <R extends @Nullable Object> R call(Function<JedisBinaryCommands, R> command) {
                return command.apply(jedis);
            }
        };
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return client.call(jedis -> jedis.get(key));
    }

    @Override
    public void set(byte[] key, byte[] value, long ttlMillis) {
        client.call(jedis -> jedis.set(key, value, new SetParams().px(ttlMillis)));
    }

    @Override
    public boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis) {
        return client.call(jedis -> jedis.set(key, value, new SetParams().nx().px(ttlMillis)) != null);
    }

    @Override
    public void setAll(List<ExpiringEntry> entries) {
        if (threadSafe || entries.isEmpty()) {
            pipeline(entries);
        } else {
            // A plain call is refused if the connection's holder has a pipeline or MULTI open; a new pipeline is not,
            // and would take that one's replies.
            set(entries.get(0));
            pipeline(entries.subList(1, entries.size()));
        }
    }

    private void pipeline(List<ExpiringEntry> entries) {
        // A plain call follows a Cluster's redirections, which a pipeline does not, and throws if the fault remains.
        client.call(jedis -> JedisPipeline.trySetAll(jedis, entries)).forEach(this::set);
    }

    private void set(ExpiringEntry entry) {
        set(entry.key(), entry.value(), entry.ttlMillis());
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        return new ScriptReply((List<?>) client.call(jedis -> {
            try {
                return jedis.evalsha(script.sha1().getBytes(UTF_8), keys, arguments);
            } catch (JedisNoScriptException e) {
                return jedis.eval(script.source().getBytes(UTF_8), keys, arguments);
            }
        }));
    }

    @Override
    public boolean isThreadSafe() {
        return threadSafe;
    }

    @Override
    public byte[] encodeKey(T key) {
        return encoder.apply(key);
    }

    @Override
    public byte[] encodeValue(T value) {
        return encoder.apply(value);
    }

    @Override
    public T decodeValue(byte[] bytes) {
        return decoder.apply(bytes);
    }
}
