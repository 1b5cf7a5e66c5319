package dev.cachelint.scanner.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.syntax.Lines;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One page that needs no other file and runs no script. */
final class HtmlReport {
    private final Path base;
    private final Html html = new Html();

    HtmlReport(Path base) {
        this.base = base;
    }

    String render(Report report) {
        String name = Objects.toString(base.getFileName(), "");
        html.add("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>cache-lint: ?</title><style>
                """, name).add(stylesheet()).add("""
                </style></head><body><h1>cache-lint: ?</h1><p>?</p>
                <nav><a href="#findings">Findings</a>
                """, name, Wording.totals(report));
        boolean hasDebt = !report.baselined().isEmpty();
        html.add(hasDebt ? "<a href=\"#baseline\">In the baseline</a>\n" : "")
                .add("<a href=\"#coincidence\">Which TTLs coincide</a> <a href=\"#inventory\">Every TTL</a></nav>\n");
        for (Notice notice : report.notices()) {
            html.add(
                    "<p class=\"notice ?\"><code>?</code>: ?</p>\n",
                    notice.isError() ? "error" : "note",
                    Wording.position(base, notice),
                    Wording.message(notice));
        }
        new TotalsSection(report, base, html).add();
        html.add("<h2 id=\"findings\">?</h2>\n", hasDebt ? "New findings" : "Findings");
        if (report.diagnostics().isEmpty()) {
            html.add(
                    "<p>?</p>\n",
                    hasDebt ? "None beyond the " + report.baselined().size() + " in the baseline." : "None.");
        }
        findings(report.diagnostics(), "<details open>");
        if (hasDebt) {
            html.add(
                    "<h2 id=\"baseline\">In the baseline</h2><p>These fail no build, and are still in the code.</p>\n");
            findings(report.baselined(), "<details>");
        }
        new InventorySections(base, html).add(report.inventory());
        return html.add("</body></html>\n").toString();
    }

    private static String stylesheet() {
        try (InputStream css = Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void findings(List<Diagnostic> diagnostics, String details) {
        Map<RuleId, List<Diagnostic>> byRule = new EnumMap<>(RuleId.class);
        diagnostics.forEach(
                diagnostic -> byRule.computeIfAbsent(diagnostic.finding().rule(), rule -> new ArrayList<>())
                        .add(diagnostic));
        byRule.forEach((rule, found) -> {
            html.add(details)
                    .add(
                            "<summary><b>?</b> (?) <span class=\"quiet\">?</span></summary>\n",
                            rule.id(),
                            found.size(),
                            rule.summary());
            found.forEach(this::finding);
            html.add("</details>\n");
        });
    }

    private void finding(Diagnostic diagnostic) {
        Finding finding = diagnostic.finding();
        Snippet snippet = Snippet.of(finding.location());
        String level = Spelling.label(diagnostic.level());
        html.add(
                        "<article class=\"?\"><p><b class=\"level\">?</b> <code>?</code></p><p>?</p>\n",
                        level,
                        level,
                        Wording.position(base, diagnostic.place()),
                        finding.message())
                .add("<pre>?<mark>?</mark>?</pre>\n", snippet.before(), snippet.flagged(), snippet.after());
        for (Finding.Related related : finding.related()) {
            html.add(
                    "<p class=\"quiet\"><code>?</code>: ?</p>\n",
                    Wording.position(base, LineRange.of(related.location())),
                    related.note());
        }
        html.add("<p><b>Remedy:</b> ?</p>\n", finding.remedy());
        finding.fix().ifPresent(fix -> fix(finding.location().file(), fix));
        html.add("</article>\n");
    }

    /** Shows the lines that the edits touch, with what goes and what comes. */
    private void fix(SourceFile file, Fix fix) {
        html.add("<p><b>Fix:</b> ?</p><pre>", Wording.fix(fix));
        fix.imports().forEach(name -> html.add("<ins>import ?;</ins>\n", name));
        String text = file.text();
        Lines lines = LineRange.linesOf(file);
        int shown = -1;
        for (Fix.Edit edit : fix.edits()) {
            int lineStart = lines.span(lines.line(edit.span().start())).start();
            if (shown >= 0 && shown < lineStart) {
                html.add("?\n", restOfLine(text, lines, shown));
            }
            html.add(
                    "?<del>?</del><ins>?</ins>",
                    text.substring(Math.max(shown, lineStart), edit.span().start()),
                    edit.span().of(text),
                    edit.replacement());
            shown = edit.span().end();
        }
        html.add("?</pre>\n", shown < 0 ? "" : restOfLine(text, lines, shown));
    }

    private static String restOfLine(String text, Lines lines, int from) {
        return text.substring(from, Math.max(from, lines.span(lines.line(from)).end()));
    }
}
