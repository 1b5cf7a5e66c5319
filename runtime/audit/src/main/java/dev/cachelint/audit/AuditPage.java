package dev.cachelint.audit;

import static org.owasp.encoder.Encode.forHtml;

import java.util.Locale;

/** The report as one page that needs no other file and runs no script. */
final class AuditPage {
    private static final String HEAD = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>cache-lint audit</title><style>
            :root { color-scheme: light dark; }
            body { max-width: 60rem; margin: 0 auto; padding: 1rem 1.25rem 4rem; font: 15px/1.5 system-ui, sans-serif;
              overflow-wrap: anywhere; }
            h2 { margin: 2rem 0 0; font: 600 1.05rem ui-monospace, monospace; }
            section p { margin: 0 0 .4rem; }
            li, .problem { margin: .4rem 0; padding-left: .75rem; border-left: 3px solid #dc4040; }
            ul { padding: 0; list-style: none; }
            small, .axis, .quiet { opacity: .7; }
            .bars { display: flex; align-items: end; gap: 1px; height: 7rem; border: solid #8888; border-width: 0 0 1px 1px; }
            .bars i { flex: 1; background: #3d85cc; print-color-adjust: exact; }
            .bars i[title] { min-height: 2px; }
            .bars .cliff { background: #dc4040; }
            .axis { display: grid; grid-template-columns: 1fr 2fr 2fr 2fr 1fr; font-size: 12px; white-space: nowrap; }
            .axis span { display: flex; justify-content: center; min-width: 0; }
            .axis :first-child { justify-content: start; }
            .axis :last-child { justify-content: end; }
            </style></head><body><h1>When keys will expire</h1>
            """;

    private final StringBuilder page = new StringBuilder(HEAD);

    String render(AuditReport report) {
        add("<p class=\"quiet\">%s</p>", report.heading());
        report.problem().ifPresent(problem -> add("<p class=\"problem\">Not complete: %s</p>", problem));
        add("<p>%s</p><ul>", String.join(" ", report.totals()));
        report.cliffs().forEach(cliff -> add("<li>%s</li>", cliff));
        add("</ul><p class=\"quiet\">%s</p>", String.join(" ", report.legend()));
        for (AuditReport.Section section : report.charted()) {
            add("<section><h2>%s</h2><p>%s</p>", section.title(), section.counts());
            if (section.expires()) {
                draw(section.chart());
            }
            add("</section>");
        }
        return page + "</body></html>\n";
    }

    private void draw(ExpiryChart chart) {
        String peak = AuditWording.count(chart.peak(), "key") + " a second";
        add("<small>%s</small><div class=\"bars\" role=\"img\" aria-label=\"At most %s\">", peak, peak);
        long from = 0;
        for (ExpiryChart.Column column : chart.columns()) {
            if (column.peak() == 0) {
                add("<i></i>");
            } else {
                add(
                        "<i class=\"%s\" style=\"height:%s%%\" title=\"In %s: up to %s a second\"></i>",
                        column.hasCliff() ? "cliff" : "spread",
                        Long.toString(100 * column.peak() / chart.peak()),
                        AuditWording.duration(from),
                        AuditWording.count(column.peak(), "key"));
            }
            from += chart.secondsPerColumn();
        }
        add("</div><div class=\"axis\">");
        chart.ticks().forEach(tick -> add("<span>%s</span>", tick));
        add("</div>");
    }

    /** The markup is fixed text, and every value is escaped. */
    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String markup, String... values) {
        Object[] escaped = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            escaped[i] = forHtml(values[i]);
        }
        page.append(String.format(Locale.ROOT, markup, escaped)).append('\n');
    }
}
