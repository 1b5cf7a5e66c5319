package dev.cachelint.guard.load;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The loads that are waiting for the current thread: its own loader's, and those of the loaders that led to it. */
public record Nesting(
        @Nullable Nesting outer, LoadGate gate, Collection<?> keys, AtomicBoolean sawFallback, Set<Object> cachesRead) {
    private static final ThreadLocal<Nesting> CURRENT = new ThreadLocal<>();

    public Nesting(@Nullable Nesting outer, LoadGate gate, Collection<?> keys, AtomicBoolean sawFallback) {
        this(outer, gate, keys, sawFallback, new HashSet<>());
    }

    /** Returns whether this thread is running a loader, and that reads this cache for the first time. */
    public static boolean isFirstReadOf(Object cache) {
        Nesting load = current();
        return load != null && load.cachesRead.add(cache);
    }

    public static @Nullable Nesting current() {
        return CURRENT.get();
    }

    public static void set(@Nullable Nesting nesting) {
        if (nesting == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(nesting);
        }
    }

    /** Tells the loads that wait for this thread that their results hold a stand-in, and must not be kept. */
    public static void noteFallback() {
        for (Nesting load = current(); load != null; load = load.outer) {
            load.sawFallback.set(true);
        }
    }

    static boolean any(Predicate<Nesting> test) {
        for (Nesting load = current(); load != null; load = load.outer) {
            if (test.test(load)) {
                return true;
            }
        }
        return false;
    }
}
