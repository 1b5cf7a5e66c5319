package dev.cachelint.audit;

/** Many keys that expire together, from the first to the last millisecond after the audit's origin. */
record Cliff(long keys, long first, long last) {
    /** Reading a TTL is off by a little, which should not turn two seconds into three. */
    private static final int TOLERANCE_MILLIS = 100;

    long seconds() {
        return Math.max(1, (last - first - TOLERANCE_MILLIS + 999) / 1000);
    }

    boolean overlaps(Cliff other) {
        return first <= other.last && other.first <= last;
    }
}
