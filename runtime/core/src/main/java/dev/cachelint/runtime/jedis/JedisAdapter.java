package dev.cachelint.runtime.jedis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.ScriptReply;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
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

    private final Object owner;
    private final Client client;
    private final Function<T, byte[]> encoder;
    private final Function<byte[], T> decoder;

    private JedisAdapter(Object owner, Client client, Function<T, byte[]> encoder, Function<byte[], T> decoder) {
        this.owner = owner;
        this.client = client;
        this.encoder = encoder;
        this.decoder = decoder;
    }

    /** Adapts a pooled, Cluster or Sentinel client: {@code JedisPooled}, {@code JedisCluster}, {@code RedisClient}. */
    public static JedisAdapter<String> of(UnifiedJedis jedis) {
        return ofStrings(jedis, direct(jedis));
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
        return ofStrings(pool, borrowing);
    }

    /** Adapts one connection, for the thread that holds it. Its locks cannot be renewed in the background. */
    public static JedisAdapter<String> of(Jedis connection) {
        return ofStrings(connection, direct(connection));
    }

    /** Returns an adapter over the same client whose keys and values are byte arrays. */
    public JedisAdapter<byte[]> binary() {
        return new JedisAdapter<>(owner, client, Function.identity(), Function.identity());
    }

    private static JedisAdapter<String> ofStrings(Object owner, Client client) {
        return new JedisAdapter<>(owner, client, text -> text.getBytes(UTF_8), bytes -> new String(bytes, UTF_8));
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
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        return this.<byte @Nullable []>each(
                keys.size(), (pipeline, i) -> pipeline.get(keys.get(i)), i -> get(keys.get(i)));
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
        each(
                entries.size(),
                (pipeline, i) -> {
                    ExpiringEntry entry = entries.get(i);
                    return pipeline.set(entry.key(), entry.value(), new SetParams().px(entry.ttlMillis()));
                },
                i -> {
                    ExpiringEntry entry = entries.get(i);
                    set(entry.key(), entry.value(), entry.ttlMillis());
                    return "OK";
                });
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        return new ScriptReply((List<?>) run(script, keys, arguments));
    }

    @Override
    public List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        // By its source, which spares a server that lacks the script one round trip for each key.
        byte[] source = script.source().getBytes(UTF_8);
        List<Object> replies = each(
                keys.size(),
                (pipeline, i) -> pipeline.eval(source, keys.get(i), arguments.get(i)),
                i -> run(script, keys.get(i), arguments.get(i)));
        return replies.stream().map(reply -> new ScriptReply((List<?>) reply)).collect(Collectors.toList());
    }

    @Override
    public Object client() {
        return owner;
    }

    @Override
    public boolean resendsUnseen() {
        return owner instanceof UnifiedJedis && JedisRetries.arePossible((UnifiedJedis) owner);
    }

    @Override
    public boolean isThreadSafe() {
        return !(owner instanceof Jedis);
    }

    private Object run(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        return client.call(jedis -> {
            try {
                return jedis.evalsha(script.sha1().getBytes(UTF_8), keys, arguments);
            } catch (JedisNoScriptException e) {
                return jedis.eval(script.source().getBytes(UTF_8), keys, arguments);
            }
        });
    }

    /** Makes so many calls in one pipeline, and then makes plainly each one that the pipeline did not answer. */
    private <R extends @Nullable Object> List<R> each(int count, JedisPipeline.Call<R> queued, IntFunction<R> plain) {
        List<R> results = new ArrayList<>(count);
        // A plain call is refused if the connection's holder has a pipeline or MULTI open; a new pipeline is not, and
        // would take that one's replies.
        if (count == 1 || (count > 0 && !isThreadSafe())) {
            results.add(plain.apply(0));
        }
        int first = results.size();
        if (first < count) {
            Map<Integer, R> answered = client.call(jedis -> JedisPipeline.run(jedis, first, count, queued));
            for (int i = first; i < count; i++) {
                // A plain call follows a Cluster's redirections, and throws if the fault remains.
                results.add(answered.containsKey(i) ? answered.get(i) : plain.apply(i));
            }
        }
        return results;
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
