package dev.cachelint.boot.cache;

import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The body of a method whose result may be cached, with the guard or without. What it reads from guarded caches must be
 * current: a local entry that lags by a moment would live on in that result for a whole TTL.
 */
final class Enclosure implements AutoCloseable {
    private static final ThreadLocal<@Nullable Enclosure> CURRENT = new ThreadLocal<>();

    private final @Nullable Enclosure outer = CURRENT.get();
    private final Set<Guard> caughtUp = new HashSet<>();

    private Enclosure() {}

    static Enclosure enter() {
        var enclosure = new Enclosure();
        CURRENT.set(enclosure);
        return enclosure;
    }

    static void beforeRead(Guard guard, ByteBuffer key) {
        Enclosure current = CURRENT.get();
        if (current != null) {
            if (current.caughtUp.add(guard)) {
                guard.cache().catchUp();
            }
            guard.cache().requireRecheck(key);
        }
    }

    @Override
    public void close() {
        CURRENT.set(outer);
    }
}
