package dev.cachelint.guard.local;

import java.util.concurrent.atomic.AtomicLongArray;

/** When keys were last invalidated, in constant space: keys that share a slot answer for each other. */
final class DropHistory {
    private static final int SLOTS = 1_024;
    private static final int EVERY_KEY = SLOTS;

    // Nanoseconds since the start. Zero thus says that nothing is known of the time before.
    private final AtomicLongArray times = new AtomicLongArray(SLOTS + 1);
    private final long start = System.nanoTime();

    void note(Object key) {
        noteAt(slot(key));
    }

    void noteAll() {
        noteAt(EVERY_KEY);
    }

    boolean mayHaveSince(Object key, long nanoTime) {
        return Math.max(times.get(slot(key)), times.get(EVERY_KEY)) >= nanoTime - start;
    }

    private void noteAt(int slot) {
        times.accumulateAndGet(slot, System.nanoTime() - start, Math::max);
    }

    private static int slot(Object key) {
        int hash = key.hashCode();
        return (hash ^ (hash >>> 16)) & (SLOTS - 1);
    }
}
