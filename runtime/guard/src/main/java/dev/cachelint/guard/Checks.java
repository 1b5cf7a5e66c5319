package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;

/** Checks the numbers that users give. */
final class Checks {
    // Keeps times within an entry's 13 digits, and sums of nanoseconds within a long.
    static final Duration LONGEST = Duration.ofDays(3653);

    private Checks() {}

    static int positive(int number, String name) {
        return (int) positive((long) number, name);
    }

    static long positive(long number, String name) {
        if (number < 1) {
            throw new IllegalArgumentException("The " + name + " must be at least 1, but was " + number);
        }
        return number;
    }

    static Duration positive(Duration duration, String name) {
        return within(Duration.ofMillis(1), duration, name);
    }

    static Duration notNegative(Duration duration, String name) {
        return within(Duration.ZERO, duration, name);
    }

    static Ttl bounded(Ttl ttl, String name) {
        positive(requireNonNull(ttl, name).max(), name);
        return ttl;
    }

    private static Duration within(Duration least, Duration duration, String name) {
        if (requireNonNull(duration, name).compareTo(least) < 0 || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "The " + name + " must be from " + least.toMillis() + " ms to 10 years, but was " + duration);
        }
        return duration;
    }
}
