package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.singletonList;
import static java.util.Collections.singletonMap;
import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Redis writes that cannot leave a key without its TTL: the value and its expiry reach Redis as one command, and each
 * key gets its own draw from the {@link Ttl}.
 *
 * <p>Keys and values are encoded as the client encodes them, and none may be null, but for the values of a write that
 * takes a {@link Duration}, which go as the client would send them. Failures are the client's own
 * exceptions. A method that returns a result throws {@link IllegalStateException} inside a pipeline or {@code MULTI},
 * before anything is sent. With a {@link Window}, an empty collection adds nothing, but the window still applies to a key that exists.
 * Instances are cheap to make, and as thread-safe as their client.
 *
 * <p>A client that loses a reply may send the command again, as Lettuce does after a reconnect. An increment or a push
 * then happens twice, just as with a plain {@code INCR} or {@code LPUSH}.
 *
 * @param <K> the type of keys and hash fields
 * @param <V> the type of values and members
 */
public final class ExpiringWrites<K, V> {
    // Bounds the memory that a pipeline takes in the client and in the server.
    private static final int PIPELINE_LENGTH = 1_000;

    private static final LuaScript SWAP = LuaScript.of("local old = redis.call('GET', KEYS[1])\n"
            + "redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])\n"
            + "return old");
    private static final ScriptFamily SET_ALL_IF_ABSENT =
            ScriptFamily.of(forEachKey -> forEachKey.apply("if redis.call('EXISTS', KEYS[@]) == 1 then return 0 end")
                    + forEachKey.apply("redis.call('SET', KEYS[@], ARGV[2 * @ - 1], 'PX', ARGV[2 * @])")
                    + "return 1");

    private final RedisAdapter<K, V> redis;

    private ExpiringWrites(RedisAdapter<K, V> redis) {
        this.redis = requireNonNull(redis, "redis");
    }

    /** Returns the writes for a client, such as {@code ExpiringWrites.of(SpringAdapter.of(template))}. */
    public static <K, V> ExpiringWrites<K, V> of(RedisAdapter<K, V> redis) {
        return new ExpiringWrites<>(redis);
    }

    /** Sets a value ({@code SET PX}). */
    public void set(K key, V value, Ttl ttl) {
        redis.set(key(key), value(value), ttl.nextMillis());
    }

    /** Sets a value if the key is absent ({@code SET NX PX}), and returns whether it did. */
    public boolean setIfAbsent(K key, V value, Ttl ttl) {
        return redis.setIfAbsent(key(key), value(value), ttl.nextMillis());
    }

    /** Sets a value and returns the one before it, or null if there was none (replaces {@code GETSET}). */
    public @Nullable V getAndSet(K key, V value, Ttl ttl) {
        byte[] old = redis.eval(SWAP, singletonList(key(key)), asList(value(value), number(ttl.nextMillis())))
                .bytes(0);
        return old == null ? null : redis.decodeValue(old);
    }

    /**
     * Sets many values in pipelines, with a draw per key. The keys may lie in any Cluster slots. Each write is atomic
     * but, unlike {@code MSET}, the batch is not: after a failure some keys may be written, each with its TTL.
     */
    public void setAll(Map<? extends K, ? extends V> entries, Ttl ttl) {
        List<ExpiringEntry> pipeline = new ArrayList<>();
        for (Map.Entry<? extends K, ? extends V> entry : entries.entrySet()) {
            pipeline.add(new ExpiringEntry(key(entry.getKey()), value(entry.getValue()), ttl));
            if (pipeline.size() == PIPELINE_LENGTH) {
                redis.setAll(pipeline);
                pipeline = new ArrayList<>();
            }
        }
        if (!pipeline.isEmpty()) {
            redis.setAll(pipeline);
        }
    }

    /**
     * Sets all the values if none of the keys exists, with a draw per key, and returns whether it did (replaces
     * {@code MSETNX}). In a Cluster the keys must share a slot.
     */
    public boolean setAllIfAbsent(Map<? extends K, ? extends V> entries, Ttl ttl) {
        List<byte[]> keys = new ArrayList<>();
        List<byte[]> arguments = new ArrayList<>();
        entries.forEach((key, value) -> {
            keys.add(key(key));
            arguments.add(value(value));
            arguments.add(number(ttl.nextMillis()));
        });
        return keys.isEmpty()
                || redis.eval(SET_ALL_IF_ABSENT.forKeys(keys.size()), keys, arguments)
                                .integer(0)
                        == 1;
    }

    /** Adds one to a counter ({@code INCR}), and returns the new count. */
    public long increment(K key, Window window) {
        return increment(key, 1, window);
    }

    /** Adds to a counter, or subtracts from it ({@code INCRBY}), and returns the new count. */
    public long increment(K key, long delta, Window window) {
        return run(WindowedCommand.INCRBY, key, singletonList(number(delta)), window)
                .integer(0);
    }

    /** Adds to a decimal counter ({@code INCRBYFLOAT}), and returns the new value. */
    public double increment(K key, double delta, Window window) {
        return decimal(run(WindowedCommand.INCRBYFLOAT, key, singletonList(number(delta)), window));
    }

    /** Sets a hash field ({@code HSET}), and returns whether the field is new. The TTL is the whole hash's. */
    public boolean putInHash(K key, K field, V value, Window window) {
        return putAllInHash(key, singletonMap(field, value), window) == 1;
    }

    /** Sets a hash field if it is absent ({@code HSETNX}), and returns whether it did. The window applies either way. */
    public boolean putInHashIfAbsent(K key, K field, V value, Window window) {
        return run(WindowedCommand.HSETNX, key, asList(field(field), hashValue(value)), window)
                        .integer(0)
                == 1;
    }

    /** Sets hash fields ({@code HSET}), and returns how many are new. */
    public long putAllInHash(K key, Map<? extends K, ? extends V> fields, Window window) {
        List<byte[]> operands = new ArrayList<>();
        fields.forEach((field, value) -> {
            operands.add(field(field));
            operands.add(hashValue(value));
        });
        return run(WindowedCommand.HSET, key, operands, window).integer(0);
    }

    /** Adds to a counter in a hash ({@code HINCRBY}), and returns the new count. */
    public long incrementInHash(K key, K field, long delta, Window window) {
        return run(WindowedCommand.HINCRBY, key, asList(field(field), number(delta)), window)
                .integer(0);
    }

    /** Adds to a decimal counter in a hash ({@code HINCRBYFLOAT}), and returns the new value. */
    public double incrementInHash(K key, K field, double delta, Window window) {
        return decimal(run(WindowedCommand.HINCRBYFLOAT, key, asList(field(field), number(delta)), window));
    }

    /** Pushes each value in turn onto the head of a list ({@code LPUSH}), and returns the list's length. */
    public long pushLeft(K key, Collection<? extends V> values, Window window) {
        return run(WindowedCommand.LPUSH, key, values(values), window).integer(0);
    }

    /** Appends values to a list ({@code RPUSH}), and returns the list's length. */
    public long pushRight(K key, Collection<? extends V> values, Window window) {
        return run(WindowedCommand.RPUSH, key, values(values), window).integer(0);
    }

    /** Adds members to a set ({@code SADD}), and returns how many are new. */
    public long addToSet(K key, Collection<? extends V> members, Window window) {
        return run(WindowedCommand.SADD, key, values(members), window).integer(0);
    }

    /** Adds a member to a sorted set or changes its score ({@code ZADD}), and returns whether it is new. */
    public boolean addToSortedSet(K key, V member, double score, Window window) {
        return addToSortedSet(key, singletonMap(member, score), window) == 1;
    }

    /**
     * Adds members to a sorted set or changes their scores ({@code ZADD}), and returns how many are new.
     *
     * @throws IllegalArgumentException if a score is NaN; nothing is written
     */
    public long addToSortedSet(K key, Map<? extends V, Double> scores, Window window) {
        List<byte[]> operands = new ArrayList<>();
        scores.forEach((member, score) -> {
            operands.add(number(score));
            operands.add(value(member));
        });
        return run(WindowedCommand.ZADD, key, operands, window).integer(0);
    }

    /** Adds to a member's score ({@code ZINCRBY}), and returns the new score. */
    public double incrementScore(K key, V member, double delta, Window window) {
        return decimal(run(WindowedCommand.ZINCRBY, key, asList(number(delta), value(member)), window));
    }

    /** Adds elements to a HyperLogLog ({@code PFADD}), and returns whether its estimate may have changed. */
    public boolean addToHyperLogLog(K key, Collection<? extends V> elements, Window window) {
        return run(WindowedCommand.PFADD, key, values(elements), window).integer(0) > 0;
    }

    // The writes that take a Duration stand in for a client's own write and expire. So, like the client, they leave a
    // null value to its serializer, refuse to push or add nothing, and delete the key when the TTL is zero or less.

    /** Sets a hash field, and gives the hash a TTL that the caller has drawn or must keep exact. */
    public boolean putInHash(K key, K field, @Nullable V value, Duration ttl) {
        return run(
                                WindowedCommand.HSET,
                                key,
                                asList(field(field), asGiven(value, redis::encodeHashValue)),
                                Window.sliding(ttl))
                        .integer(0)
                == 1;
    }

    /** Sets hash fields, and gives the hash a TTL that the caller has drawn or must keep exact. */
    public long putAllInHash(K key, Map<? extends K, ? extends V> fields, Duration ttl) {
        List<byte[]> operands = new ArrayList<>();
        fields.forEach((field, value) -> {
            operands.add(field(field));
            operands.add(unchecked(value, redis::encodeHashValue));
        });
        return run(WindowedCommand.HSET, key, operands, Window.sliding(ttl)).integer(0);
    }

    /** Pushes one or more values onto the head of a list, and gives it a TTL that the caller has drawn or must keep exact. */
    public long pushLeft(K key, Collection<? extends V> values, Duration ttl) {
        return add(WindowedCommand.LPUSH, key, withoutNull(values), ttl);
    }

    /** Pushes one value onto the head of a list, and gives it a TTL that the caller has drawn or must keep exact. */
    public long pushOneLeft(K key, @Nullable V value, Duration ttl) {
        return run(WindowedCommand.LPUSH, key, singletonList(asGiven(value, redis::encodeValue)), Window.sliding(ttl))
                .integer(0);
    }

    /** Appends one or more values to a list, and gives it a TTL that the caller has drawn or must keep exact. */
    public long pushRight(K key, Collection<? extends V> values, Duration ttl) {
        return add(WindowedCommand.RPUSH, key, withoutNull(values), ttl);
    }

    /** Appends one value to a list, and gives it a TTL that the caller has drawn or must keep exact. */
    public long pushOneRight(K key, @Nullable V value, Duration ttl) {
        return run(WindowedCommand.RPUSH, key, singletonList(unchecked(value, redis::encodeValue)), Window.sliding(ttl))
                .integer(0);
    }

    /** Adds one or more members to a set, and gives it a TTL that the caller has drawn or must keep exact. */
    public long addToSet(K key, Collection<? extends V> members, Duration ttl) {
        return add(WindowedCommand.SADD, key, members, ttl);
    }

    /** Adds to a sorted set, and gives it a TTL that the caller has drawn or must keep exact. */
    public boolean addToSortedSet(K key, @Nullable V member, double score, Duration ttl) {
        return run(
                                WindowedCommand.ZADD,
                                key,
                                asList(number(score), asGiven(member, redis::encodeValue)),
                                Window.sliding(ttl))
                        .integer(0)
                == 1;
    }

    private long add(WindowedCommand command, K key, Collection<? extends V> values, Duration ttl) {
        if (values.isEmpty()) {
            throw new IllegalArgumentException("There must be at least one value to add");
        }
        List<byte[]> encoded = new ArrayList<>(values.size());
        values.forEach(value -> encoded.add(asGiven(value, redis::encodeValue)));
        return run(command, key, encoded, Window.sliding(ttl)).integer(0);
    }

    private static <T> Collection<T> withoutNull(Collection<T> values) {
        if (values.stream().anyMatch(Objects::isNull)) {
            throw new IllegalArgumentException("The values must not hold null");
        }
        return values;
    }

    /** For the commands in which the client hands a null on to its driver. */
    private byte[] unchecked(@Nullable V value, Function<V, byte[]> encoder) {
        try {
            return asGiven(value, encoder);
        } catch (IllegalArgumentException refused) {
            if (value == null && refused.getCause() instanceof NullPointerException && redis.sendsNullAsEmpty()) {
                return new byte[0];
            }
            throw refused;
        }
    }

    @SuppressWarnings("NullAway") // Some serializers have bytes for null, and the others throw.
    private byte[] asGiven(@Nullable V value, Function<V, byte[]> encoder) {
        try {
            return encoder.apply(value);
        } catch (NullPointerException e) {
            throw value == null ? new IllegalArgumentException("This client cannot store a null value", e) : e;
        }
    }

    private ScriptReply run(WindowedCommand command, K key, List<byte[]> operands, Window window) {
        return command.run(redis, key(key), operands, window);
    }

    private byte[] key(K key) {
        return redis.encodeKey(requireNonNull(key, "key"));
    }

    private byte[] value(V value) {
        return redis.encodeValue(requireNonNull(value, "value"));
    }

    private byte[] field(K field) {
        return redis.encodeHashField(requireNonNull(field, "field"));
    }

    private byte[] hashValue(V value) {
        return redis.encodeHashValue(requireNonNull(value, "value"));
    }

    private List<byte[]> values(Collection<? extends V> values) {
        List<byte[]> encoded = new ArrayList<>(values.size());
        values.forEach(value -> encoded.add(value(value)));
        return encoded;
    }

    private static byte[] number(long number) {
        return Long.toString(number).getBytes(UTF_8);
    }

    private static byte[] number(double number) {
        // A script does not roll back: were Redis to refuse a late score, the earlier ones would stay with no TTL.
        if (Double.isNaN(number)) {
            throw new IllegalArgumentException("A score or an increment must be a number, but was NaN");
        }
        return Double.toString(number).getBytes(UTF_8);
    }

    private static double decimal(ScriptReply reply) {
        return Double.parseDouble(reply.text(0).replace("inf", "Infinity"));
    }
}
