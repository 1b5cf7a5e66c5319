package dev.cachelint.runtime;

import java.util.Objects;

/** Says when a write to a counter or a collection starts the key's time to live. */
public final class Window {
    private final Ttl ttl;
    private final boolean sliding;

    private Window(Ttl ttl, boolean sliding) {
        this.ttl = Objects.requireNonNull(ttl, "ttl");
        this.sliding = sliding;
    }

    /**
     * The time runs from the first write, and later writes leave it alone. A key that exists with no TTL gets one. This
     * replaces {@code if (incr(key) == 1) expire(key, ...)}.
     */
    public static Window fixed(Ttl ttl) {
        return new Window(ttl, false);
    }

    /** Each write starts the time again, with a new draw. This replaces a write that is always followed by an expire. */
    public static Window sliding(Ttl ttl) {
        return new Window(ttl, true);
    }

    Ttl ttl() {
        return ttl;
    }

    boolean isSliding() {
        return sliding;
    }

    @Override
    public String toString() {
        return (sliding ? "sliding " : "fixed ") + ttl;
    }
}
