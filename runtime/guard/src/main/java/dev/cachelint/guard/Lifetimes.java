package dev.cachelint.guard;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long entries live, in both tiers. */
record Lifetimes(Ttl fresh, Duration stale, Ttl missing, Ttl local) {
    /** Draws the lifetime of a row that has just been loaded. */
    <V> Row<V> draw(@Nullable V value) {
        return remaining(value, (value == null ? missing : fresh).nextMillis());
    }

    /** A missing row is never served stale: it may have been inserted since. */
    <V> Row<V> remaining(@Nullable V value, long freshMillis) {
        return new Row<>(value, freshMillis, value == null ? freshMillis : freshMillis + stale.toMillis());
    }
}
