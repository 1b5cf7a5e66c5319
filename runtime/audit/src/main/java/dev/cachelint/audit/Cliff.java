package dev.cachelint.audit;

/**
 * Keys that expire too fast, from the first to the last millisecond after the audit's origin.
 *
 * @param peak the most that expire in a second
 * @param limit the rate by which it was judged
 */
record Cliff(long keys, long first, long last, long peak, long limit) {
    /** Reading a TTL is off by a little, which should not turn two seconds into three. */
    private static final int TOLERANCE_MILLIS = 100;

    long seconds() {
        return Math.max(1, (last - first - TOLERANCE_MILLIS + 999) / 1000);
    }

    /** The end is inclusive. */
    boolean overlaps(long fromMillis, long toMillis) {
        return first <= toMillis && fromMillis <= last;
    }
}
