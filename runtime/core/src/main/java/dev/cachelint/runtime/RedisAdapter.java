package dev.cachelint.runtime;

import org.jspecify.annotations.Nullable;

/**
 * A {@link RedisPort} that also knows how its client turns keys and values into bytes, so that what the helpers write,
 * the client's own calls can read. Get one from {@code JedisAdapter}, {@code LettuceAdapter} or {@code SpringAdapter}.
 *
 * @param <K> the type of keys and hash fields
 * @param <V> the type of values and members
 */
public interface RedisAdapter<K, V> extends RedisPort {
    /** Returns the bytes that the client sends for a key. */
    byte[] encodeKey(K key);

    /** Returns the bytes that the client sends for a value, or for a member of a collection. */
    byte[] encodeValue(V value);

    /** Returns the value that the client reads from these bytes. */
    @Nullable
    V decodeValue(byte[] bytes);

    /** Returns the bytes that the client sends for the name of a hash field. */
    default byte[] encodeHashField(K field) {
        return encodeKey(field);
    }

    /** Returns the bytes that the client sends for the value of a hash field. */
    default byte[] encodeHashValue(V value) {
        return encodeValue(value);
    }

    /** Returns whether the client's driver stores no bytes for a value that is encoded as null. Most refuse it. */
    default boolean sendsNullAsEmpty() {
        return false;
    }
}
