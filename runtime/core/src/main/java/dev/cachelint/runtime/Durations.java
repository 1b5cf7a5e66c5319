package dev.cachelint.runtime;

import java.time.Duration;
import java.util.Objects;

/** Turns the durations that callers give into spans of {@link System#nanoTime()}. */
final class Durations {
    // About 73 years: as good as for ever, and safe to add to or double.
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE / 4);
    private static final Duration MILLISECOND = Duration.ofMillis(1);

    private Durations() {}

    static long atLeastOneMilli(Duration duration, String name) {
        if (Objects.requireNonNull(duration, name).compareTo(MILLISECOND) < 0) {
            throw new IllegalArgumentException("The " + name + " must be at least 1 ms, but was " + duration);
        }
        return notNegative(duration, name);
    }

    static long notNegative(Duration duration, String name) {
        if (Objects.requireNonNull(duration, name).isNegative()) {
            throw new IllegalArgumentException("The " + name + " must not be negative, but was " + duration);
        }
        return (duration.compareTo(LONGEST) > 0 ? LONGEST : duration).toNanos();
    }
}
