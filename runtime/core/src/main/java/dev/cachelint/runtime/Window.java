package dev.cachelint.runtime;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says when a write to a counter or a collection starts the key's time to live. */
public final class Window {
    private static final Duration MILLISECOND = Duration.ofMillis(1);

    /** Null where the time is up at once. */
    private final @Nullable Ttl ttl;

    private final boolean sliding;

    private Window(@Nullable Ttl ttl, boolean sliding) {
        this.ttl = ttl;
        this.sliding = sliding;
    }

    /**
     * The time runs from the first write, and later writes leave it alone. A key that exists with no TTL gets one. This
     * replaces {@code if (incr(key) == 1) expire(key, ...)}.
     */
    public static Window fixed(Ttl ttl) {
        return new Window(Objects.requireNonNull(ttl, "ttl"), false);
    }

    /** The same with an exact length. As with {@code EXPIRE}, zero or less deletes the key. */
    public static Window fixed(Duration length) {
        return new Window(exactly(length), false);
    }

    /** Each write starts the time again, with a new draw. This replaces a write that is always followed by an expire. */
    public static Window sliding(Ttl ttl) {
        return new Window(Objects.requireNonNull(ttl, "ttl"), true);
    }

    /** The same with an exact length. As with {@code EXPIRE}, zero or less deletes the key. */
    public static Window sliding(Duration length) {
        return new Window(exactly(length), true);
    }

    private static @Nullable Ttl exactly(Duration length) {
        return Objects.requireNonNull(length, "length").compareTo(MILLISECOND) < 0 ? null : Ttl.exactly(length);
    }

    long nextMillis() {
        return ttl == null ? 0 : ttl.nextMillis();
    }

    boolean isSliding() {
        return sliding;
    }

    @Override
    public String toString() {
        return (sliding ? "sliding " : "fixed ") + (ttl == null ? "no time" : ttl);
    }
}
