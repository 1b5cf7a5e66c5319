package dev.cachelint.audit;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * When a set of keys will expire, in seconds from the audit's origin.
 *
 * <p>Keys are counted by the second, however far off that is. To bound memory, {@link #thin} takes one key off every
 * second and forgets those that reach zero (Misra and Gries), which leaves a busy second all but whole. The keys taken
 * off are kept in an outline, whose steps widen with the distance.
 */
final class ExpiryTimeline {
    /** About 136 years. Later expiries count as this. */
    static final long MAX_MILLIS = 1000L << 32;

    private static final int STEP_BITS = 6;
    private static final int STEPS = step(MAX_MILLIS / 1000) + 1;
    private static final long[] NO_OUTLINE = {};

    private final Map<Long, ExpirySecond> seconds = new HashMap<>();
    private long[] outline = NO_OUTLINE;
    private long expiring;
    private long permanent;
    private long stale;
    private long thinned;

    void add(long millis) {
        long at = Math.min(millis, MAX_MILLIS);
        seconds.merge(at / 1000, ExpirySecond.of((int) (at % 1000)), ExpirySecond::plus);
        expiring++;
    }

    void addPermanent() {
        permanent++;
    }

    /** A guard's entry whose refresh is due already, and so has no moment ahead. */
    void addStale() {
        stale++;
    }

    void absorb(ExpiryTimeline other) {
        other.seconds.forEach((at, second) -> seconds.merge(at, second, ExpirySecond::plus));
        for (int step = 0; step < other.outline.length; step++) {
            addToOutline(step, other.outline[step]);
        }
        expiring += other.expiring;
        permanent += other.permanent;
        stale += other.stale;
        thinned += other.thinned;
    }

    void thin() {
        seconds.keySet().forEach(at -> addToOutline(step(at), 1));
        seconds.values().removeIf(second -> second.keys() == 1);
        seconds.replaceAll((at, second) -> second.minusOne());
        thinned++;
    }

    private void addToOutline(int step, long keys) {
        if (outline.length == 0) {
            outline = new long[STEPS];
        }
        outline[step] += keys;
    }

    /** How many seconds take up memory. */
    int size() {
        return seconds.size();
    }

    /** The most that the count of any second lacks. */
    long thinned() {
        return thinned;
    }

    long keys() {
        return expiring + permanent + stale;
    }

    long permanent() {
        return permanent;
    }

    long stale() {
        return stale;
    }

    NavigableMap<Long, ExpirySecond> seconds() {
        return new TreeMap<>(seconds);
    }

    long keysAt(long second) {
        return at(second).keys();
    }

    /** The keys of the busiest 1,000 ms that have most of them in this second. A burst does not heed the clock. */
    long rateAt(long second) {
        return at(second).rateBetween(at(second - 1), at(second + 1));
    }

    private ExpirySecond at(long second) {
        return seconds.getOrDefault(second, ExpirySecond.EMPTY);
    }

    /** A second before which this share of the expiring keys is gone. */
    long endOf(double share) {
        long[] steps = outline.length == 0 ? new long[STEPS] : outline.clone();
        seconds.forEach((at, second) -> steps[step(at)] += second.keys());
        long seen = 0;
        int step = 0;
        while (seen < share * expiring) {
            seen += steps[step++];
        }
        return startOf(step);
    }

    /** The keys that thinning took off the steps that start in this range, whose end is exclusive. */
    long outlined(long from, long to) {
        long keys = 0;
        for (int step = 0; step < outline.length; step++) {
            keys += startOf(step) >= from && startOf(step) < to ? outline[step] : 0;
        }
        return keys;
    }

    private static int step(long second) {
        int shift = Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(second) - STEP_BITS);
        return (shift << STEP_BITS) + (int) (second >> shift);
    }

    private static long startOf(int step) {
        int shift = Math.max(0, (step >> STEP_BITS) - 1);
        return (long) (step - (shift << STEP_BITS)) << shift;
    }
}
