package dev.cachelint.audit;

import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A timeline in columns. Each shows its busiest second, since a sum over minutes would hide a cliff.
 *
 * @param later the keys that expire beyond the last column
 */
record ExpiryChart(long secondsPerColumn, List<Column> columns, long later) {
    static final int COLUMNS = 72;

    /** A few keys with a TTL of years must not squeeze the rest into one column. */
    private static final double SHARE_SHOWN = 0.99;

    /** Widths that put the quarters of the axis at round times. */
    private static final List<Long> ROUND_SECONDS =
            List.of(1L, 5L, 10L, 20L, 30L, 60L, 100L, 200L, 400L, 600L, 1200L, 2400L, 4800L);

    record Column(long peak, boolean hasCliff) {}

    static ExpiryChart of(ExpiryTimeline timeline, List<Cliff> cliffs) {
        long end = Math.max(
                timeline.endOf(SHARE_SHOWN),
                cliffs.stream()
                        .mapToLong(cliff -> cliff.last() / 1000 + 1)
                        .max()
                        .orElse(0));
        long width = LongStream.concat(
                        ROUND_SECONDS.stream().mapToLong(Long::longValue), LongStream.iterate(9600, last -> last * 2))
                .filter(seconds -> seconds * COLUMNS >= end)
                .findFirst()
                .orElseThrow();
        NavigableMap<Long, ExpirySecond> seconds = timeline.seconds();
        List<Column> columns = IntStream.range(0, COLUMNS)
                .mapToObj(index -> {
                    long from = index * width;
                    long to = from + width;
                    long peak = seconds.subMap(from, to).keySet().stream()
                            .mapToLong(timeline::rateAt)
                            .max()
                            .orElse(timeline.outlined(from, to) > 0 ? 1 : 0);
                    return new Column(
                            peak, cliffs.stream().anyMatch(cliff -> cliff.overlaps(from * 1000, to * 1000 - 1)));
                })
                .toList();
        long later = timeline.outlined(width * COLUMNS, Long.MAX_VALUE)
                + seconds.tailMap(width * COLUMNS).values().stream()
                        .mapToLong(ExpirySecond::keys)
                        .sum();
        return new ExpiryChart(width, columns, later);
    }

    long peak() {
        return columns.stream().mapToLong(Column::peak).max().orElse(0);
    }

    /** The labels of the axis: its start, its three inner quarters and its end. */
    List<String> ticks() {
        return IntStream.rangeClosed(0, 4)
                .mapToObj(quarter ->
                        quarter == 0 ? "now" : AuditWording.duration(secondsPerColumn * COLUMNS / 4 * quarter))
                .toList();
    }
}
