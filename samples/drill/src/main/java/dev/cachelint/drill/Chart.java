package dev.cachelint.drill;

import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Draws the recordings as SVG: one row for each strategy, all on one scale. */
final class Chart {
    private static final int WIDTH = 880;
    private static final int LEFT = 56;
    private static final int RIGHT = WIDTH - 24;
    private static final int TOP = 92;
    private static final int ROW_HEIGHT = 112;
    private static final int ROW_GAP = 36;
    private static final int GRID = 500;
    private static final String INK = "#1f2933";
    private static final String FAINT = "#616e7c";

    private final Timeline timeline;
    private final Map<Strategy, Recording> recordings;
    private final int ceiling;
    private final StringBuilder svg = new StringBuilder();

    Chart(Timeline timeline, Map<Strategy, Recording> recordings) {
        this.timeline = timeline;
        this.recordings = recordings;
        ceiling = recordings.values().stream()
                .flatMapToInt(recording -> IntStream.of(recording.queries()))
                .reduce(Drill.REQUESTS_A_SECOND, Math::max);
    }

    String svg() {
        int bottom = TOP + recordings.size() * (ROW_GAP + ROW_HEIGHT) - ROW_GAP;
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %1$d %2$d' role='img'"
                        + " font-family='Helvetica, Arial, sans-serif' font-size='13'>",
                WIDTH, bottom + 36);
        add("<title>Database queries per second through a mass expiry and a Redis outage</title>");
        add("<rect width='100%%' height='100%%' rx='6' fill='white'/>");
        add(
                "<text x='%d' y='28' font-size='18' font-weight='bold' fill='%s'>Database queries per second</text>",
                LEFT, INK);
        text(
                LEFT,
                48,
                "start",
                FAINT,
                String.format(
                        Locale.ROOT,
                        "%,d requests a second over %,d keys, all cached at once with a TTL of %d s",
                        Drill.REQUESTS_A_SECOND,
                        Database.PRODUCTS,
                        timeline.ttl()));
        band(timeline.firstExpiry(), timeline.ttl() + 2, "Mass expiry", bottom);
        band(timeline.redisKilled(), timeline.redisBack(), "Redis down", bottom);
        int top = TOP;
        for (var entry : recordings.entrySet()) {
            row(entry.getKey(), entry.getValue(), top);
            top += ROW_HEIGHT + ROW_GAP;
        }
        int step = (timeline.seconds() + 59) / 60 * 5;
        for (int second = 0; second <= timeline.seconds(); second += step) {
            text(x(second), bottom + 20, "middle", FAINT, second + " s");
        }
        add("</svg>");
        return svg.toString();
    }

    private void band(int from, int to, String label, int bottom) {
        int top = TOP - 32;
        add(
                "<rect x='%.1f' y='%d' width='%.1f' height='%d' fill='#eef1f4'/>",
                x(from), top, x(to) - x(from), bottom - top);
        text((x(from) + x(to)) / 2, top + 17, "middle", INK, label);
    }

    private void row(Strategy strategy, Recording recording, int top) {
        int base = top + ROW_HEIGHT;
        for (int level = 0; level <= ceiling; level += GRID) {
            line(base - height(level), "stroke='#d5dae0'");
            text(LEFT - 8, base - height(level) + 4, "end", FAINT, String.format(Locale.ROOT, "%,d", level));
        }
        int[] queries = recording.queries();
        for (int second = 0; second < queries.length; second++) {
            if (queries[second] > 0) {
                add(
                        "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>",
                        x(second + 0.05),
                        base - height(queries[second]),
                        x(0.9) - x(0),
                        height(queries[second]),
                        strategy.colour);
            }
        }
        double capacity = base - height(Database.QUERIES_A_SECOND);
        line(capacity, "stroke='" + INK + "' stroke-dasharray='4 4'");
        if (top == TOP) {
            text(LEFT + 6, capacity + 15, "start", FAINT, "What the database can answer");
        }
        add(
                "<text x='%d' y='%d' font-size='15' font-weight='bold' fill='%s'>%s</text>",
                LEFT + 6, top + 26, strategy.colour, strategy.label);
        text(
                LEFT + 6,
                top + 44,
                "start",
                INK,
                String.format(Locale.ROOT, "%,d of %,d requests failed", recording.failed(), recording.requests()));
    }

    private double x(double second) {
        return LEFT + (RIGHT - LEFT) * second / timeline.seconds();
    }

    private double height(int queries) {
        return (double) ROW_HEIGHT * queries / ceiling;
    }

    private void line(double y, String style) {
        add("<path d='M%d %.1fH%d' %s/>", LEFT, y, RIGHT, style);
    }

    private void text(double x, double y, String anchor, String colour, String text) {
        add("<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>", x, y, anchor, colour, text);
    }

    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
