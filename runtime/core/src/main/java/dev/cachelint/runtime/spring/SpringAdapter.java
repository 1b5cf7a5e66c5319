package dev.cachelint.runtime.spring;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.ExpiringEntry;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisScriptingCommands;
import org.springframework.data.redis.connection.RedisStringCommands.SetOption;
import org.springframework.data.redis.connection.ReturnType;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.types.Expiration;
import org.springframework.data.redis.serializer.RedisSerializer;

/**
 * Connects the helpers to a template of Spring Data Redis 2.7 to 4. Keys, values, hash fields and hash values go
 * through the template's four serializers, so the template reads what the helpers write.
 *
 * <p>Calls use the connection that the template would use. Inside a pipelined session, {@code MULTI}, or a transaction
 * that the template takes part in, {@code set} and {@code setAll} are queued and every other call is refused.
 *
 * @param <K> the type of keys and hash fields
 * @param <V> the type of values and members
 */
public final class SpringAdapter<K, V> implements RedisAdapter<K, V> {
    private final RedisTemplate<?, ?> template;

    private SpringAdapter(RedisTemplate<?, ?> template) {
        this.template = requireNonNull(template, "template");
    }

    /** Adapts a template. */
    public static <K, V> SpringAdapter<K, V> of(RedisTemplate<K, V> template) {
        return new SpringAdapter<>(template);
    }

    /** Adapts a template whose hashes hold other types than its keys and values, as {@code opsForHash()} allows. */
    public static SpringAdapter<Object, Object> untyped(RedisTemplate<?, ?> template) {
        return new SpringAdapter<>(template);
    }

    @Override
    @SuppressWarnings("NullAway") // RedisCallback may return null; NullAway does not read its type's bound.
    public byte @Nullable [] get(byte[] key) {
        return ask(
                port -> port.get(key), connection -> connection.stringCommands().get(key));
    }

    @Override
    public List<byte @Nullable []> getAll(List<byte[]> keys) {
        if (keys.isEmpty()) {
            return new ArrayList<>();
        }
        return requireNonNull(
                this.<List<byte @Nullable []>>ask(port -> port.getAll(keys), connection -> mGet(connection, keys)));
    }

    @Override
    public void set(byte[] key, byte[] value, long ttlMillis) {
        execute(connection -> set(connection, key, value, ttlMillis, SetOption.UPSERT));
    }

    @Override
    public boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis) {
        return Boolean.TRUE.equals(
                execute(connection -> set(answering(connection), key, value, ttlMillis, SetOption.SET_IF_ABSENT)));
    }

    @Override
    public void setAll(List<ExpiringEntry> entries) {
        execute(connection -> {
            boolean opened = !isDeferred(connection) && tryOpenPipeline(connection);
            try {
                for (ExpiringEntry entry : entries) {
                    set(connection, entry.key(), entry.value(), entry.ttlMillis(), SetOption.UPSERT);
                }
            } finally {
                if (opened) {
                    connection.closePipeline();
                }
            }
            return true;
        });
    }

    @Override
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        return requireNonNull(ask(
                port -> port.eval(script, keys, arguments), connection -> eval(connection, script, keys, arguments)));
    }

    @Override
    public List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        return requireNonNull(ask(port -> port.evalEach(script, keys, arguments), connection -> {
            List<ScriptReply> replies = new ArrayList<>(keys.size());
            if (keys.size() > 1) {
                pipelineEach(connection, script, keys, arguments)
                        .forEach(reply -> replies.add(new ScriptReply((List<?>) reply)));
            }
            for (int i = replies.size(); i < keys.size(); i++) {
                replies.add(eval(connection, script, keys.get(i), arguments.get(i)));
            }
            return replies;
        }));
    }

    @Override
    public Object client() {
        return template.getRequiredConnectionFactory();
    }

    @Override
    public boolean resendsUnseen() {
        return Boolean.TRUE.equals(execute(connection -> !isLettuce(connection)
                && connection.getNativeConnection().getClass().getName().contains("Cluster")));
    }

    @Override
    public boolean sendsNullAsEmpty() {
        return Boolean.TRUE.equals(execute(SpringAdapter::isLettuce));
    }

    @Override
    public byte[] encodeKey(K key) {
        return encode(template.getKeySerializer(), key);
    }

    @Override
    public byte[] encodeValue(V value) {
        return encode(template.getValueSerializer(), value);
    }

    @Override
    @SuppressWarnings("unchecked") // The template's own reads trust its serializer in the same way.
    public @Nullable V decodeValue(byte[] bytes) {
        RedisSerializer<?> serializer = template.getValueSerializer();
        return (V) (serializer == null ? bytes : serializer.deserialize(bytes));
    }

    @Override
    public byte[] encodeHashField(K field) {
        return encode(template.getHashKeySerializer(), field);
    }

    @Override
    public byte[] encodeHashValue(V value) {
        return encode(template.getHashValueSerializer(), value);
    }

    /**
     * Makes a call that needs an answer. On Lettuce it goes past Spring's commands, which may be sent to a replica, do
     * not tell of a resend, and open a new connection for each pipeline.
     */
    private <T extends @Nullable Object> @Nullable T ask(
            Function<RedisPort, T> onLettuce, Function<RedisConnection, T> otherwise) {
        return execute(connection -> isLettuce(answering(connection))
                ? NativeLettuce.call(connection, template.getRequiredConnectionFactory(), onLettuce)
                : otherwise.apply(connection));
    }

    private static boolean isLettuce(RedisConnection connection) {
        return connection.getNativeConnection().getClass().getName().startsWith("io.lettuce.");
    }

    @SuppressWarnings("NullAway") // MGET gives null for an absent key, whatever Spring's signature says.
    private static List<byte @Nullable []> mGet(RedisConnection connection, List<byte[]> keys) {
        return connection.stringCommands().mGet(keys.toArray(new byte[0][]));
    }

    private static ScriptReply eval(
            RedisConnection connection, LuaScript script, List<byte[]> keys, List<byte[]> arguments) {
        byte[][] all = Stream.concat(keys.stream(), arguments.stream()).toArray(byte[][]::new);
        RedisScriptingCommands scripts = connection.scriptingCommands();
        List<?> reply;
        try {
            reply = scripts.evalSha(script.sha1(), ReturnType.MULTI, keys.size(), all);
        } catch (RuntimeException e) {
            if (!isNoScript(e)) {
                throw e;
            }
            reply = scripts.eval(script.source().getBytes(UTF_8), ReturnType.MULTI, keys.size(), all);
        }
        return new ScriptReply(requireNonNull(reply, "The script gave no reply"));
    }

    /** Returns no replies where Spring has no pipeline for scripts: on a Jedis Cluster, and in its older versions. */
    private static List<?> pipelineEach(
            RedisConnection connection, LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        if (!tryOpenPipeline(connection)) {
            return emptyList();
        }
        byte[] source = script.source().getBytes(UTF_8);
        try {
            for (int i = 0; i < keys.size(); i++) {
                byte[][] all = Stream.concat(keys.get(i).stream(), arguments.get(i).stream())
                        .toArray(byte[][]::new);
                connection
                        .scriptingCommands()
                        .eval(source, ReturnType.MULTI, keys.get(i).size(), all);
            }
        } catch (UnsupportedOperationException | InvalidDataAccessApiUsageException refused) {
            // Refused at the first call, so the pipeline is empty.
        }
        return connection.closePipeline();
    }

    // Exposing the connection spares a proxy for each call.
    private <T extends @Nullable Object> @Nullable T execute(RedisCallback<T> callback) {
        return template.execute(callback, true);
    }

    @SuppressWarnings({"deprecation", "removal"}) // The only form that 2.7 and 4 share.
    private static boolean set(RedisConnection connection, byte[] key, byte[] value, long ttlMillis, SetOption option) {
        return Boolean.TRUE.equals(
                connection.stringCommands().set(key, value, Expiration.milliseconds(ttlMillis), option));
    }

    private static boolean isDeferred(RedisConnection connection) {
        return connection.isPipelined() || connection.isQueueing();
    }

    private static RedisConnection answering(RedisConnection connection) {
        if (isDeferred(connection)) {
            throw new IllegalStateException("The template is inside a pipeline, MULTI or a transaction, where Redis"
                    + " gives no answer yet: call this before or after it");
        }
        return connection;
    }

    private static boolean tryOpenPipeline(RedisConnection connection) {
        try {
            connection.openPipeline();
            return true;
        } catch (UnsupportedOperationException | InvalidDataAccessApiUsageException jedisCluster) {
            return false;
        }
    }

    // Spring has no exception of its own for this, and wraps each driver's in another way.
    private static boolean isNoScript(RuntimeException failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (String.valueOf(cause.getMessage()).startsWith("NOSCRIPT")) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked") // The template's own writes trust its serializers in the same way.
    private static byte[] encode(@Nullable RedisSerializer<?> serializer, Object value) {
        if (serializer != null) {
            return requireNonNull(((RedisSerializer<Object>) serializer).serialize(value), "The serializer gave null");
        }
        if (value instanceof byte[]) {
            return (byte[]) value;
        }
        throw new IllegalStateException("The template has no serializer for a "
                + value.getClass().getName() + ": set one, or call afterPropertiesSet()");
    }
}
