package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.List;

/** The report for a terminal of 80 columns. The verdict comes last, where the eye is. */
final class AuditText {
    private static final int MAX_CHARTS = 8;
    private static final int ROWS = 4;
    private static final String BLOCKS = " ▁▂▃▄▅▆▇█";
    private static final int EIGHTHS = BLOCKS.length() - 1;
    private static final String INDENT = "  ";
    private static final String BOLD = "1";
    private static final String RED = "31";

    private final boolean colour;
    private final StringBuilder text = new StringBuilder();

    AuditText(boolean colour) {
        this.colour = colour;
    }

    String render(AuditReport report) {
        line(report.heading());
        report.legend().forEach(this::line);
        List<AuditReport.Section> listed = new ArrayList<>();
        int charts = 0;
        for (AuditReport.Section section : report.charted()) {
            if (section.expires() && (charts++ < MAX_CHARTS || !section.cliffs().isEmpty())) {
                line("");
                title(section);
                draw(section.chart());
            } else {
                listed.add(section);
            }
        }
        line("");
        listed.forEach(this::title);
        if (!listed.isEmpty()) {
            line("");
        }
        report.cliffs().forEach(cliff -> line(painted(RED, "cliff:") + " " + cliff));
        report.totals().forEach(this::line);
        return text.toString();
    }

    private void title(AuditReport.Section section) {
        line(painted(BOLD, section.title()) + "  " + section.counts());
    }

    private void draw(ExpiryChart chart) {
        long peak = Math.max(1, chart.peak());
        line(INDENT + "┌ " + AuditWording.count(peak, "key") + " a second");
        for (int row = ROWS - 1; row >= 0; row--) {
            StringBuilder bars = new StringBuilder();
            for (ExpiryChart.Column column : chart.columns()) {
                // Rounded up, so that a single key shows.
                long height = (column.peak() * ROWS * EIGHTHS + peak - 1) / peak;
                char block = BLOCKS.charAt((int) Math.max(0, Math.min(EIGHTHS, height - (long) row * EIGHTHS)));
                bars.append(column.hasCliff() ? painted(RED, String.valueOf(block)) : block);
            }
            line(INDENT + "│" + bars);
        }
        StringBuilder axis = new StringBuilder();
        chart.columns().forEach(column -> axis.append(column.hasCliff() ? painted(RED, "^") : "─"));
        line(INDENT + "└" + axis);
        StringBuilder labels = new StringBuilder();
        List<String> ticks = chart.ticks();
        for (int i = 0; i < ticks.size(); i++) {
            int share = ticks.size() - 1;
            int start = ExpiryChart.COLUMNS * i / share - ticks.get(i).length() * (i == share ? 2 : 1) / 2;
            labels.append(" ".repeat(Math.max(0, start - labels.length()))).append(ticks.get(i));
        }
        line(INDENT + " " + labels);
    }

    private String painted(String code, String part) {
        return colour ? "\033[" + code + "m" + part + "\033[0m" : part;
    }

    private void line(String line) {
        text.append(line.stripTrailing()).append('\n');
    }
}
