package dev.cachelint.audit;

/** The keys that expire in each quarter of one second, and the first and last millisecond at which one does. */
record ExpirySecond(int q1, int q2, int q3, int q4, int first, int last) {
    static final ExpirySecond EMPTY = new ExpirySecond(0, 0, 0, 0, 999, 0);

    private static final int QUARTERS = 4;

    /** One key. */
    static ExpirySecond of(int millisecond) {
        return new ExpirySecond(0, 0, 0, 0, millisecond, millisecond).with(millisecond * QUARTERS / 1000, 1);
    }

    long keys() {
        return (long) q1 + q2 + q3 + q4;
    }

    ExpirySecond plus(ExpirySecond other) {
        return new ExpirySecond(
                q1 + other.q1,
                q2 + other.q2,
                q3 + other.q3,
                q4 + other.q4,
                Math.min(first, other.first),
                Math.max(last, other.last));
    }

    /** Takes a key off the fullest quarter. */
    ExpirySecond minusOne() {
        int fullest = 0;
        for (int quarter = 1; quarter < QUARTERS; quarter++) {
            fullest = in(quarter) > in(fullest) ? quarter : fullest;
        }
        return with(fullest, -1);
    }

    /** The most keys in four quarters on end, of those runs that have at least half of their keys in this second. */
    long rateBetween(ExpirySecond before, ExpirySecond after) {
        long rate = keys();
        for (int cut = 1; cut < QUARTERS; cut++) {
            rate = Math.max(rate, ifMostlyOwn(in(0, cut), before.in(cut, QUARTERS)));
            rate = Math.max(rate, ifMostlyOwn(in(cut, QUARTERS), after.in(0, cut)));
        }
        return rate;
    }

    private static long ifMostlyOwn(long own, long neighbours) {
        return own >= neighbours ? own + neighbours : 0;
    }

    private long in(int fromQuarter, int toQuarter) {
        long keys = 0;
        for (int quarter = fromQuarter; quarter < toQuarter; quarter++) {
            keys += in(quarter);
        }
        return keys;
    }

    private int in(int quarter) {
        return switch (quarter) {
            case 0 -> q1;
            case 1 -> q2;
            case 2 -> q3;
            default -> q4;
        };
    }

    private ExpirySecond with(int quarter, int more) {
        return new ExpirySecond(
                quarter == 0 ? q1 + more : q1,
                quarter == 1 ? q2 + more : q2,
                quarter == 2 ? q3 + more : q3,
                quarter == 3 ? q4 + more : q4,
                first,
                last);
    }
}
