package dev.cachelint.audit;

import java.util.Arrays;
import java.util.SplittableRandom;

/** Counts for any number of names in 2 MB. An estimate may be too high, and is never too low. */
final class CountMinSketch {
    private static final int ROWS = 4;
    private static final int COLUMNS = 1 << 16;

    private final long[] counts = new long[ROWS * COLUMNS];

    void add(String name, long count) {
        int[] cells = cells(name);
        // Raising no cell beyond the new estimate keeps the other names' estimates lower.
        long estimate = least(cells) + count;
        for (int cell : cells) {
            counts[cell] = Math.max(counts[cell], estimate);
        }
    }

    long estimate(String name) {
        return least(cells(name));
    }

    private long least(int[] cells) {
        long least = Long.MAX_VALUE;
        for (int cell : cells) {
            least = Math.min(least, counts[cell]);
        }
        return least;
    }

    private static int[] cells(String name) {
        // String.hashCode is the same for too many short names.
        long hash = 0;
        for (int i = 0; i < name.length(); i++) {
            hash = hash * 1_000_003 + name.charAt(i);
        }
        SplittableRandom columns = new SplittableRandom(hash);
        int[] cells = new int[ROWS];
        Arrays.setAll(cells, row -> row * COLUMNS + columns.nextInt(COLUMNS));
        return cells;
    }
}
