package dev.cachelint.engine.source;

import java.util.function.Supplier;

/**
 * Every limit of the analysis. Only code whose ways to one value multiply at each step reaches one. The method is then reported as not
 * analysed, and gives no finding.
 */
public final class Limits {
    /** To read one value, with all that it is made of. */
    private static final int STEPS = 200_000;

    private static final int WAYS = 4_000;
    private static final int KEY_LENGTH = 100_000;

    private int steps;
    private int depth;

    public static final class Reached extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private Reached(String message) {
            super(message, null, false, false);
        }
    }

    public <T> T step(Supplier<T> work) {
        steps = depth == 0 ? 0 : steps + 1;
        require(steps, STEPS, "steps to read one value");
        depth++;
        try {
            return work.get();
        } finally {
            depth--;
        }
    }

    public static void checkWays(int count) {
        require(count, WAYS, "different ways from one call to one cache command");
    }

    public static void checkKey(int length) {
        require(length, KEY_LENGTH, "characters for one key");
    }

    private static void require(int count, int limit, String what) {
        if (count > limit) {
            throw new Reached("it needs more than " + limit + " " + what + ", which is the limit");
        }
    }
}
