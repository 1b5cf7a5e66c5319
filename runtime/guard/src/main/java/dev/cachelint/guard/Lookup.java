package dev.cachelint.guard;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The answer to {@link GuardedCache#get}: a value or its absence, and how far to trust it. */
public final class Lookup<V> {
    private enum Kind {
        FRESH,
        STALE,
        FALLBACK
    }

    private final @Nullable V value;
    private final Kind kind;

    private Lookup(@Nullable V value, Kind kind) {
        this.value = value;
        this.kind = kind;
    }

    static <V> Lookup<V> fresh(@Nullable V value) {
        return new Lookup<>(value, Kind.FRESH);
    }

    static <V> Lookup<V> stale(@Nullable V value) {
        return new Lookup<>(value, Kind.STALE);
    }

    static <V> Lookup<V> fallback(V value) {
        return new Lookup<>(value, Kind.FALLBACK);
    }

    /** Returns the value, which is the caller's own unless the cache was told to share. Empty means that there is no such row. */
    public Optional<V> value() {
        return Optional.ofNullable(value);
    }

    /** Returns whether the answer is due for a refresh: it has outlived its TTL, or may have missed an invalidation. */
    public boolean isStale() {
        return kind == Kind.STALE;
    }

    /** Returns whether the value came from the fallback, and not from the database. */
    public boolean isFallback() {
        return kind == Kind.FALLBACK;
    }

    @Override
    public String toString() {
        return "Lookup[" + kind + ", " + value() + "]";
    }
}
