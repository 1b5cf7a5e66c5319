package dev.cachelint.guard;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns values into the bytes kept in Redis, and back. Must be thread-safe. {@link JsonCodec} is one. */
public interface Codec<V> {
    /** Returns a value's bytes, which may be empty. An exception fails the load. */
    byte[] encode(V value) throws IOException;

    /** Returns the value in these bytes. Null or any exception makes the entry a miss, and it is loaded again. */
    @Nullable
    V decode(byte[] bytes) throws IOException;

    /** Decodes bytes that are known to fit, to give a caller its own copy. It may skip checks that {@link #decode} makes. */
    default @Nullable V decodeAgain(byte[] bytes) throws IOException {
        return decode(bytes);
    }
}
