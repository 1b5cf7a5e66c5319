package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.LongStream;

/**
 * Finds the stretches of a timeline that are large, steep and narrow.
 *
 * <p>Narrow is measured against the time that is left. No key has more left than its TTL, so jitter of a tenth of the
 * TTL is always wider than a cliff may be, and a stretch inside it has a neighbour that is about as busy.
 *
 * @param firstWholeSecond keys that expired before this second may have gone before the scan reached them
 */
record CliffFinder(int minKeys, long firstWholeSecond) {
    private static final int STEEPNESS = 3;
    private static final int SECONDS_FOR_MIN_KEYS = 10;
    private static final double MAX_SHARE_OF_TIME_LEFT = 0.04;
    private static final int ALWAYS_NARROW_SECONDS = 3;
    private static final int MAX_SECONDS = 3600;

    /** In standard deviations of the difference between two counts of random arrivals. */
    private static final int BEYOND_CHANCE = 5;

    /** Seconds from {@code from}, and before {@code to}. */
    private record Stretch(long from, long to, double score) {}

    /** In order of time. */
    List<Cliff> in(ExpiryTimeline timeline) {
        NavigableMap<Long, ExpiryTimeline.Second> seconds = timeline.seconds();
        Sums sums = new Sums(seconds);
        List<Stretch> candidates = new ArrayList<>();
        for (long from : seconds.keySet()) {
            candidates(from, sums, timeline.thinned()).stream()
                    .max(Comparator.comparingDouble(Stretch::score))
                    .ifPresent(candidates::add);
        }
        candidates.sort(Comparator.comparingDouble(stretch -> -stretch.score));
        List<Cliff> cliffs = new ArrayList<>();
        for (Stretch stretch : candidates) {
            Cliff core = new Cliff(0, stretch.from * 1000, stretch.to * 1000 - 1);
            if (cliffs.stream().noneMatch(core::overlaps)) {
                cliffs.add(withSlopes(stretch, seconds, sums, timeline.thinned()));
            }
        }
        cliffs.sort(Comparator.comparingLong(Cliff::first));
        return cliffs;
    }

    private List<Stretch> candidates(long from, Sums sums, long thinned) {
        List<Stretch> found = new ArrayList<>();
        double widest = Math.min(MAX_SECONDS, Math.max(ALWAYS_NARROW_SECONDS, from * MAX_SHARE_OF_TIME_LEFT));
        for (long width = 1; width <= widest && from - width >= firstWholeSecond; width += 1 + width / 5) {
            long to = from + width;
            long keys = sums.between(from, to);
            if (keys < minKeys || keys * SECONDS_FOR_MIN_KEYS < minKeys * width) {
                continue;
            }
            long beside = Math.max(sums.between(from - width, from), sums.between(to, to + width)) + thinned * width;
            boolean isChance = beside > 0 && keys - beside < BEYOND_CHANCE * Math.sqrt((double) (keys + beside));
            if (keys >= STEEPNESS * beside && !isChance) {
                // This is highest for the stretch that fits the burst.
                found.add(new Stretch(from, to, (keys - beside) / Math.sqrt((double) width)));
            }
        }
        return found;
    }

    /** A burst seldom starts or ends with a second, so take in the neighbours that stand above the usual rate. */
    private static Cliff withSlopes(
            Stretch core, NavigableMap<Long, ExpiryTimeline.Second> seconds, Sums sums, long thinned) {
        long width = core.to - core.from;
        long side = Math.max(width, SECONDS_FOR_MIN_KEYS);
        double usual = Math.max(sums.median(core.from - side, core.from), sums.median(core.to, core.to + side));
        double raised = usual + 4 * Math.sqrt(usual + thinned);
        long from = core.from;
        long to = core.to;
        while (from >= core.from - width && sums.between(from - 1, from) > raised) {
            from--;
        }
        while (to <= core.to + width && sums.between(to, to + 1) > raised) {
            to++;
        }
        ExpiryTimeline.Second whole = seconds.subMap(from, to).values().stream()
                .reduce(ExpiryTimeline.Second::plus)
                .orElseThrow();
        return new Cliff(whole.keys(), whole.first(), whole.last());
    }

    /** Running totals, to count the keys of any stretch at once. */
    private static final class Sums {
        private final long[] seconds;
        private final long[] before;

        Sums(NavigableMap<Long, ExpiryTimeline.Second> timeline) {
            seconds = timeline.keySet().stream().mapToLong(Long::longValue).toArray();
            before = LongStream.concat(
                            LongStream.of(0), timeline.values().stream().mapToLong(ExpiryTimeline.Second::keys))
                    .toArray();
            for (int i = 1; i < before.length; i++) {
                before[i] += before[i - 1];
            }
        }

        long between(long from, long to) {
            return before(to) - before(from);
        }

        long median(long from, long to) {
            return LongStream.range(from, to)
                    .map(second -> between(second, second + 1))
                    .sorted()
                    .toArray()[(int) (to - from) / 2];
        }

        private long before(long second) {
            int index = Arrays.binarySearch(seconds, second);
            return before[index >= 0 ? index : -index - 1];
        }
    }
}
