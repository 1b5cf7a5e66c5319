package dev.cachelint.audit;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * When a set of keys will expire, in seconds from the audit's origin.
 *
 * <p>Keys are counted by the second, however far off that is. To bound memory, {@link #thin} takes one key off every
 * second and forgets those that reach zero (Misra and Gries), which leaves a busy second all but whole. An outline in
 * steps that widen with the distance keeps every key.
 */
final class ExpiryTimeline {
    /** About 136 years. Later expiries count as this. */
    static final long MAX_MILLIS = 1000L << 32;

    private static final int STEP_BITS = 6;

    /** The keys of one second, and the first and last millisecond at which one expires. */
    record Second(long keys, long first, long last) {
        Second plus(Second other) {
            return new Second(keys + other.keys, Math.min(first, other.first), Math.max(last, other.last));
        }
    }

    private final Map<Long, Second> seconds = new HashMap<>();
    private final long[] outline = new long[step(MAX_MILLIS / 1000) + 1];
    private long expiring;
    private long permanent;
    private long thinned;

    void add(long millis) {
        long at = Math.min(millis, MAX_MILLIS);
        seconds.merge(at / 1000, new Second(1, at, at), Second::plus);
        outline[step(at / 1000)]++;
        expiring++;
    }

    void addPermanent() {
        permanent++;
    }

    void absorb(ExpiryTimeline other) {
        other.seconds.forEach((at, second) -> seconds.merge(at, second, Second::plus));
        for (int step = 0; step < outline.length; step++) {
            outline[step] += other.outline[step];
        }
        expiring += other.expiring;
        permanent += other.permanent;
        thinned += other.thinned;
    }

    void thin() {
        seconds.values().removeIf(second -> second.keys == 1);
        seconds.replaceAll((at, second) -> new Second(second.keys - 1, second.first, second.last));
        thinned++;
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
        return expiring + permanent;
    }

    long permanent() {
        return permanent;
    }

    NavigableMap<Long, Second> seconds() {
        return new TreeMap<>(seconds);
    }

    /** A second before which this share of the expiring keys is gone. */
    long endOf(double share) {
        long seen = 0;
        int step = 0;
        while (seen < share * expiring) {
            seen += outline[step++];
        }
        return startOf(step);
    }

    /** The keys of each outline step that starts in this range, whose end is exclusive. */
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
