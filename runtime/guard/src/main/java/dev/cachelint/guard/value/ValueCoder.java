package dev.cachelint.guard.value;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.Codec;
import dev.cachelint.guard.LoadFailedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Passes every value through the codec, so that the node which loaded it serves the same as those that read it. */
public record ValueCoder<K, V>(String cache, Codec<V> codec, boolean alwaysShared, Lifetimes<K, V> lifetimes) {
    /** A value that is ready for both tiers. A missing row has no payload. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Encoded<V>(Content<V> content, byte @Nullable [] payload, Lifetimes.Draw life) {}

    /** A value from Redis, and for how many milliseconds it may be served stale. */
    public record Decoded<V>(Content<V> content, long staleMillis) {}

    /** Takes what a loader returned, and throws {@link LoadFailedException} if it cannot be cached. */
    public Encoded<V> encode(K key, @Nullable V value) {
        if (value == null) {
            return new Encoded<>(Content.missing(), null, lifetimes.draw(key, null));
        }
        String step = "encode a ";
        try {
            // A codec for byte arrays may hand over the very array that the loader still holds.
            byte[] payload = requireNonNull(codec.encode(value), "The codec returned null")
                    .clone();
            step = "decode what it encoded of a ";
            V decoded = requireNonNull(codec.decodeAgain(payload.clone()), "The codec returned null");
            step = "find the TTL of a ";
            Lifetimes.Draw life = lifetimes.draw(key, value);
            return new Encoded<>(Content.of(decoded, payload, codec, alwaysShared), payload, life);
        } catch (IOException | RuntimeException e) {
            throw new LoadFailedException(
                    "The cache " + cache + " cannot " + step + value.getClass().getName() + ": " + e.getMessage(), e);
        }
    }

    public Decoded<V> decode(K key, byte @Nullable [] payload) throws IOException {
        if (payload == null) {
            return new Decoded<>(Content.missing(), 0);
        }
        V value = codec.decode(payload.clone());
        if (value == null) {
            throw new IOException("The codec returned null");
        }
        return new Decoded<>(Content.of(value, payload, codec, alwaysShared), lifetimes.staleMillis(key, value));
    }
}
