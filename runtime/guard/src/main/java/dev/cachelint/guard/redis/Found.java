package dev.cachelint.guard.redis;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a read or a claim found under a key. */
public sealed interface Found {
    /** No entry, a void one, or a lease that has lapsed. */
    record Nothing() implements Found {}

    /** Something that no known version of the format wrote. */
    record Foreign() implements Found {}

    /** Another load has the key, for so long at most. */
    record Busy(long leaseLeftNanos) implements Found {}

    /** A value, or a missing row if there is no payload. It is fresh until a {@link System#nanoTime()}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Stored(byte @Nullable [] payload, long freshUntil, long leaseLeftNanos, byte[] stamp) implements Found {}

    /** The right to load the key, and to store the result if the fence still stands. */
    record Won(List<byte[]> keys, String leasedUntil, String fence, String epoch) implements Found {}
}
