package dev.cachelint.guard.value;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.Codec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** What the local tier keeps of a value, and how a caller gets it. */
public sealed interface Content<V> {
    /** Returns an instance that the caller may keep, or null for a missing row. */
    @Nullable
    V take();

    /** Estimates the heap that it takes. */
    long bytes();

    static <V> Content<V> missing() {
        return new Shared<>(null, 0);
    }

    /** Keeps a value that has just been decoded from a payload, and that nobody else has seen. */
    static <V> Content<V> of(V decoded, byte[] payload, Codec<V> codec, boolean alwaysShared) {
        // A decoded object is commonly up to three times the size of its encoding.
        long bytes = 3L * payload.length;
        return alwaysShared || Immutability.holds(decoded)
                ? new Shared<>(decoded, bytes)
                : new Copied<>(decoded, payload, codec, bytes);
    }

    /** One instance for all callers. */
    record Shared<V>(@Nullable V take, long bytes) implements Content<V> {}

    /** An instance for each caller. The first gets the one that proved the payload sound. */
    final class Copied<V> implements Content<V> {
        private final AtomicReference<@Nullable V> first;
        private final byte[] payload;
        private final Codec<V> codec;
        private final long bytes;

        private Copied(V first, byte[] payload, Codec<V> codec, long bytes) {
            this.first = new AtomicReference<>(first);
            this.payload = payload;
            this.codec = codec;
            this.bytes = bytes;
        }

        @Override
        public V take() {
            V unseen = first.get() == null ? null : first.getAndSet(null);
            try {
                return unseen != null
                        ? unseen
                        : requireNonNull(codec.decodeAgain(payload.clone()), "The codec returned null");
            } catch (IOException e) {
                throw new UncheckedIOException("The codec failed on bytes that it had decoded before", e);
            }
        }

        @Override
        public long bytes() {
            return bytes;
        }
    }
}
