package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.TtlEntry;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.LineRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The page's chart of equal TTLs, and its table of all of them. */
final class InventorySections {
    private record TimeStep(String name, long millis) {}

    private static final List<TimeStep> STEPS = List.of(
            new TimeStep("d", 86_400_000),
            new TimeStep("h", 3_600_000),
            new TimeStep("min", 60_000),
            new TimeStep("s", 1000),
            new TimeStep("ms", 1));

    private static final Comparator<TtlEntry> BY_LENGTH = Comparator.<TtlEntry>comparingLong(
                    entry -> entry.millis().orElse(Long.MAX_VALUE))
            .thenComparingLong(entry -> entry.spreadMillis().orElse(0));

    /** How a TTL is drawn in the chart. */
    private enum Mark {
        FIXED("fixed cache TTL"),
        UNCLEAR("fixed, use unknown"),
        SPREAD("jittered or computed"),
        DEADLINE("state or a deadline, left alone");

        final String legend;

        Mark(String legend) {
            this.legend = legend;
        }

        static Mark of(TtlEntry entry) {
            if (entry.spread() != TtlEntry.Spread.FIXED) {
                return SPREAD;
            }
            return entry.verdict().isCache() ? FIXED : entry.verdict().isState() ? DEADLINE : UNCLEAR;
        }
    }

    private final Path base;
    private final Html html;

    InventorySections(Path base, Html html) {
        this.base = base;
        this.html = html;
    }

    void add(List<TtlEntry> inventory) {
        List<TtlEntry> sorted = inventory.stream().sorted(BY_LENGTH).toList();
        html.add("<h2 id=\"coincidence\">Which TTLs coincide</h2>\n");
        chart(sorted.stream().filter(entry -> entry.millis().orElse(0) > 0).toList());
        html.add("<h2 id=\"inventory\">Every TTL</h2>\n");
        table(sorted);
    }

    private void chart(List<TtlEntry> entries) {
        if (entries.isEmpty()) {
            html.add("<p>No TTL has a length that can be read from the code.</p>\n");
            return;
        }
        html.add(
                "<p>Each block is one place that sets a TTL. Caches in one row that fill together, as after a deploy or a flush, also empty together.</p><p class=\"legend\">");
        for (Mark mark : Mark.values()) {
            html.add("<span><i class=\"?\"></i> ?</span> ", Spelling.label(mark), mark.legend);
        }
        html.add("</p><table class=\"chart\"><tr><th>Length<th>Places<th>Fixed caches that share it\n");
        entries.stream()
                .collect(Collectors.groupingBy(InventorySections::length, LinkedHashMap::new, Collectors.toList()))
                .forEach(this::row);
        html.add("</table>\n");
    }

    private void row(String length, List<TtlEntry> entries) {
        html.add("<tr><th scope=\"row\">?<td>", length);
        entries.stream()
                .sorted(Comparator.comparing(Mark::of))
                .forEach(entry -> html.add(
                        "<i class=\"?\" title=\"?: ?\"></i>",
                        Spelling.label(Mark.of(entry)),
                        entry.keyPattern(),
                        Mark.of(entry).legend));
        html.add(" ?<td>", entries.size());
        entries.stream()
                .filter(entry -> Mark.of(entry) == Mark.FIXED || Mark.of(entry) == Mark.UNCLEAR)
                .map(TtlEntry::keyPattern)
                .distinct()
                .forEach(key -> html.add("<code class=\"key\">?</code> ", key));
        html.add("\n");
    }

    private void table(List<TtlEntry> entries) {
        if (entries.isEmpty()) {
            html.add("<p>None.</p>\n");
            return;
        }
        html.add("<table><tr><th>Key<th>Length<th>Verdict<th>Spread<th>Where<th>Why\n");
        for (TtlEntry entry : entries) {
            html.add(
                    "<tr><td><code>?</code><td class=\"short\">?<td>?<td class=\"short\"><i class=\"?\"></i> ?<td class=\"quiet\"><code>?</code><td>",
                    entry.keyPattern(),
                    length(entry),
                    entry.verdict().kind().text(),
                    Spelling.label(Mark.of(entry)),
                    Spelling.label(entry.spread()),
                    Wording.position(base, LineRange.of(entry.location())));
            entry.verdict().reasons().forEach(reason -> note("", reason));
            entry.verdict().doubts().forEach(doubt -> note("but ", doubt));
            html.add("\n");
        }
        html.add("</table>\n");
    }

    private void note(String opening, Finding.Related note) {
        html.add(
                "<div>? <code class=\"quiet\">?</code></div>",
                opening + note.note(),
                Wording.position(base, LineRange.of(note.location())));
    }

    private static String length(TtlEntry entry) {
        if (entry.millis().isEmpty()) {
            return "unknown";
        }
        long least = entry.millis().getAsLong();
        long spread = entry.spreadMillis().orElse(0);
        if (spread > 0) {
            return duration(least) + " to " + duration(least + spread);
        }
        if (least <= 0) {
            return "zero or less";
        }
        return duration(least) + (entry.spread() == TtlEntry.Spread.JITTERED ? " or more" : "");
    }

    private static String duration(long millis) {
        List<String> parts = new ArrayList<>();
        long left = millis;
        for (TimeStep step : STEPS) {
            if (left >= step.millis()) {
                parts.add(left / step.millis() + " " + step.name());
                left %= step.millis();
            }
        }
        return parts.isEmpty() ? "0 s" : String.join(" ", parts);
    }
}
