package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.LongStream;

/** Finds the stretches of one timeline in which keys expire faster than the database can bear. */
final class CliffFinder {
    /** How far to look round a busy second, to tell it from chance, and after the scan, for the present rate. */
    private static final int CONTEXT_SECONDS = 60;

    /** A burst of under a second may touch this many seconds of the clock. */
    private static final int BURST_SECONDS = 2;

    private final ExpiryTimeline timeline;
    private final NavigableMap<Long, ExpirySecond> seconds;
    private final CliffThreshold threshold;
    private final long firstWholeSecond;
    private final List<Cliff> cliffs = new ArrayList<>();

    private CliffFinder(ExpiryTimeline timeline, CliffThreshold threshold, long firstWholeSecond) {
        this.timeline = timeline;
        this.seconds = timeline.seconds();
        this.threshold = threshold;
        this.firstWholeSecond = firstWholeSecond;
    }

    /**
     * In order of time.
     *
     * @param firstWholeSecond keys that expired before this second may have gone before the scan reached them
     */
    static List<Cliff> find(ExpiryTimeline timeline, CliffThreshold threshold, long firstWholeSecond) {
        CliffFinder finder = new CliffFinder(timeline, threshold, firstWholeSecond);
        finder.searchRoundBusySeconds();
        return finder.cliffs;
    }

    private void searchRoundBusySeconds() {
        long from = firstWholeSecond;
        long to = from;
        for (long second : seconds.tailMap(firstWholeSecond).keySet()) {
            if (timeline.rateAt(second) >= threshold.rate()) {
                if (second - CONTEXT_SECONDS > to) {
                    search(Plateau.covering(seconds, from, to));
                    from = second - CONTEXT_SECONDS;
                }
                to = second + 1 + CONTEXT_SECONDS;
            }
        }
        search(Plateau.covering(seconds, from, to));
    }

    private void search(List<Plateau> plateaus) {
        int start = 0;
        while (start < plateaus.size()) {
            long limit = threshold.rateGiven(presentRate(plateaus.get(start)));
            int end = start;
            while (end < plateaus.size() && rate(plateaus.get(end)) >= limit) {
                end++;
            }
            if (end > start) {
                int first = isSlope(plateaus, start - 1, start - 2) ? start - 1 : start;
                int last = isSlope(plateaus, end, end + 1) ? end : end - 1;
                report(plateaus.get(first).from(), plateaus.get(last).to(), limit);
            }
            start = end + 1;
        }
    }

    /**
     * Under steady traffic, no later second is busier than the first ones after the scan, whatever the TTLs. Only
     * seconds before the plateau count, so that a cliff which is near does not pass for the present.
     */
    private long presentRate(Plateau plateau) {
        if (plateau.from() == firstWholeSecond) {
            return (long) rate(plateau);
        }
        long[] counts = LongStream.range(firstWholeSecond, Math.min(plateau.from(), firstWholeSecond + CONTEXT_SECONDS))
                .map(timeline::keysAt)
                .sorted()
                .toArray();
        return counts[counts.length / 2];
    }

    private double rate(Plateau plateau) {
        return plateau.seconds() <= BURST_SECONDS ? peak(plateau.from(), plateau.to()) : plateau.rate();
    }

    /** A burst seldom starts or ends with a second, so its first and last ones are only partly filled. */
    private static boolean isSlope(List<Plateau> plateaus, int index, int outer) {
        return outer >= 0
                && outer < plateaus.size()
                && plateaus.get(index).seconds() == 1
                && plateaus.get(index).rate() > plateaus.get(outer).rate();
    }

    private void report(long from, long to, long limit) {
        NavigableMap<Long, ExpirySecond> stretch = seconds.subMap(from, true, to, false);
        long keys = stretch.values().stream().mapToLong(ExpirySecond::keys).sum();
        long peak = peak(from, to);
        // The busiest 1,000 ms may reach into a second that is no part of the stretch.
        if (Math.max(keys, peak) >= threshold.minKeys()) {
            cliffs.add(new Cliff(
                    Math.max(keys, peak),
                    stretch.firstKey() * 1000 + stretch.firstEntry().getValue().first(),
                    stretch.lastKey() * 1000 + stretch.lastEntry().getValue().last(),
                    peak,
                    limit));
        }
    }

    private long peak(long from, long to) {
        return seconds.subMap(from, to).keySet().stream()
                .mapToLong(timeline::rateAt)
                .max()
                .orElse(0);
    }
}
