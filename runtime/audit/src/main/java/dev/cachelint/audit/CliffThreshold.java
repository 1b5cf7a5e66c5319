package dev.cachelint.audit;

import java.util.OptionalInt;

/**
 * What counts as a cliff.
 *
 * @param rate the expiries a second that are too many for the database
 * @param isGuess whether the user gave no rate, so that the load which the database bears today may raise it
 * @param minKeys the size of the smallest cliff
 */
public record CliffThreshold(int rate, boolean isGuess, int minKeys) {
    private static final int DEFAULT_RATE = 1000;

    /** Neither default hides a cliff that the other setting asks for. */
    public static CliffThreshold of(OptionalInt rate, OptionalInt minKeys) {
        int perSecond = rate.orElse(Math.min(DEFAULT_RATE, minKeys.orElse(DEFAULT_RATE)));
        return new CliffThreshold(perSecond, rate.isEmpty(), minKeys.orElse(perSecond));
    }

    /** The rate of a cliff, for keys that expire at this rate today. */
    long rateGiven(long presentRate) {
        return isGuess ? Math.max(rate, 2 * presentRate) : rate;
    }

    String describe() {
        return "A cliff is " + AuditWording.number(rate) + " or more a second"
                + (isGuess ? ", and twice as many as now; see --cliff-rate." : ".");
    }
}
