package dev.cachelint.runtime;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A window from which each entry draws its own time to live, so that entries written together do not expire together.
 *
 * <p>A {@code Ttl} is a policy and not a number: keep it in a constant, and call {@link #next()} for each write. Draws
 * are uniform over the whole milliseconds of the window, both ends included, and are never zero or less. Instances are
 * immutable, thread-safe and cheap to make.
 *
 * <p>Every factory throws {@link IllegalArgumentException} for a base under one millisecond, for a spread outside the
 * range that it states, and for a window that ends later than Redis can count (about 146 million years).
 */
public final class Ttl {
    private static final double DEFAULT_SPREAD = 0.2;
    // Redis adds the current time to a TTL, and refuses a sum that overflows.
    private static final long LIMIT_MILLIS = Long.MAX_VALUE / 2;
    private static final Duration LIMIT = Duration.ofMillis(LIMIT_MILLIS);

    private final long minMillis;
    private final long maxMillis;

    private Ttl(long minMillis, long maxMillis) {
        this.minMillis = Math.max(1, minMillis);
        this.maxMillis = maxMillis;
    }

    /** Returns the window from 80% of {@code base} to {@code base}: no entry lives longer than {@code base}. */
    public static Ttl atMost(Duration base) {
        return atMost(base, DEFAULT_SPREAD);
    }

    /**
     * Returns the window from {@code base * (1 - spread)} to {@code base}.
     *
     * @param spread a fraction of the base, above 0 and below 1
     */
    public static Ttl atMost(Duration base, double spread) {
        long millis = millis(base);
        return new Ttl(millis - offset(millis, belowOne(spread)), millis);
    }

    /** Returns the window from {@code base} to 120% of {@code base}: no entry expires before {@code base}. */
    public static Ttl atLeast(Duration base) {
        return atLeast(base, DEFAULT_SPREAD);
    }

    /**
     * Returns the window from {@code base} to {@code base * (1 + spread)}.
     *
     * @param spread a fraction of the base, above 0
     */
    public static Ttl atLeast(Duration base, double spread) {
        long whole = millis(base);
        long millis = base.equals(Duration.ofMillis(whole)) ? whole : whole + 1;
        return new Ttl(millis, end(millis, offset(millis, spread)));
    }

    /** Returns the window from 80% to 120% of {@code base}. */
    public static Ttl around(Duration base) {
        return around(base, DEFAULT_SPREAD);
    }

    /**
     * Returns the window from {@code base * (1 - spread)} to {@code base * (1 + spread)}.
     *
     * @param spread a fraction of the base, above 0 and below 1
     */
    public static Ttl around(Duration base, double spread) {
        long millis = millis(base);
        long offset = offset(millis, belowOne(spread));
        return new Ttl(millis - offset, end(millis, offset));
    }

    /**
     * Returns a policy with no jitter, for a deadline whose length is its meaning: a token, a captcha, a rate window.
     * Parts of a millisecond are dropped.
     */
    public static Ttl exactly(Duration deadline) {
        long millis = millis(deadline);
        return new Ttl(millis, millis);
    }

    /** Draws a time to live. */
    public Duration next() {
        return Duration.ofMillis(nextMillis());
    }

    /** Draws a time to live in milliseconds. */
    public long nextMillis() {
        return draw(minMillis, maxMillis);
    }

    /**
     * Draws one of the whole seconds that lie inside the window. A window under a second wide holds one at most, and so
     * gives no jitter in this unit: prefer {@link #nextMillis()} for a base under five seconds.
     *
     * @throws IllegalStateException if no whole second lies inside the window, as with 500 ms or exactly 1.5 s
     */
    public long nextSeconds() {
        long first = (minMillis + 999) / 1000;
        long last = maxMillis / 1000;
        if (first > last) {
            throw new IllegalStateException(
                    "No whole second lies in " + this + ": use nextMillis() or next(), with a call that takes them");
        }
        return draw(first, last);
    }

    /** Returns the shortest time that can be drawn. */
    public Duration min() {
        return Duration.ofMillis(minMillis);
    }

    /** Returns the longest time that can be drawn. */
    public Duration max() {
        return Duration.ofMillis(maxMillis);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Ttl && ((Ttl) other).minMillis == minMillis && ((Ttl) other).maxMillis == maxMillis;
    }

    @Override
    public int hashCode() {
        return Objects.hash(minMillis, maxMillis);
    }

    @Override
    public String toString() {
        return "Ttl[" + minMillis + (minMillis == maxMillis ? "" : ".." + maxMillis) + " ms]";
    }

    private static long draw(long first, long last) {
        return first == last ? first : ThreadLocalRandom.current().nextLong(first, last + 1);
    }

    private static long millis(Duration base) {
        if (Objects.requireNonNull(base, "base").compareTo(LIMIT) > 0) {
            throw new IllegalArgumentException("A TTL of " + base + " is longer than Redis can count");
        }
        if (base.isNegative() || base.toMillis() < 1) {
            throw new IllegalArgumentException("A TTL must be at least 1 ms, but was " + base);
        }
        return base.toMillis();
    }

    private static double belowOne(double spread) {
        if (spread >= 1) {
            throw new IllegalArgumentException("A spread of " + spread
                    + " would let the TTL reach zero: give a fraction below 1, such as 0.2 for 20%");
        }
        return spread;
    }

    private static long offset(long millis, double spread) {
        if (!(spread > 0) || Double.isInfinite(spread)) {
            throw new IllegalArgumentException("A spread must be a fraction above 0, such as 0.2 for 20%, but was "
                    + spread + ". For no jitter, use Ttl.exactly");
        }
        return Math.round(millis * spread);
    }

    private static long end(long millis, long offset) {
        if (offset > LIMIT_MILLIS - millis) {
            throw new IllegalArgumentException(
                    "A TTL of " + millis + " ms plus a spread of " + offset + " ms is longer than Redis can count");
        }
        return millis + offset;
    }
}
