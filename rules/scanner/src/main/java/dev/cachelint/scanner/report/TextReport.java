package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The report for people. Its parts are public so that a build tool can log each at its own level. */
public final class TextReport {
    private static final String BOLD = "1";
    private static final String RED = "1;31";
    private static final String YELLOW = "1;33";
    private static final String CYAN = "36";

    /** East Asian characters and emoji take two cells. */
    private static final Pattern WIDE = Pattern.compile(
            "[\\x{1100}-\\x{115F}\\x{2E80}-\\x{A4CF}\\x{AC00}-\\x{D7A3}\\x{F900}-\\x{FAFF}\\x{FF00}-\\x{FF60}\\x{1F300}-\\x{3FFFD}]");

    private final Path base;
    private final boolean colour;

    /** Paths are shown relative to the base. */
    public TextReport(Path base, boolean colour) {
        this.base = base;
        this.colour = colour;
    }

    public String render(Report report) {
        StringBuilder text = new StringBuilder();
        report.diagnostics()
                .forEach(diagnostic -> text.append(describe(diagnostic)).append("\n\n"));
        report.notices().forEach(notice -> text.append(describe(notice)).append('\n'));
        return text.append(report.notices().isEmpty() ? "" : "\n")
                .append(summary(report))
                .append('\n')
                .toString();
    }

    /** Several lines, without a final line break. */
    public String describe(Diagnostic diagnostic) {
        Finding finding = diagnostic.finding();
        String tone = diagnostic.level() == Level.ERROR ? RED : YELLOW;
        Snippet snippet = Snippet.of(finding.location());
        String gutter = "  " + snippet.line();
        List<String> lines = new ArrayList<>();
        lines.add(paint(BOLD, Wording.position(base, diagnostic.place()) + ":") + " "
                + paint(
                        tone,
                        Spelling.label(diagnostic.level()) + " "
                                + finding.rule().id() + ":") + " "
                + Wording.printable(finding.message()));
        lines.add(paint(CYAN, gutter + " | ")
                + Wording.printable(snippet.before() + snippet.flagged() + snippet.after())
                        .replace('\t', ' '));
        lines.add(paint(CYAN, " ".repeat(gutter.length()) + " | ")
                + " ".repeat(cells(snippet.before()))
                + paint(tone, "^".repeat(Math.max(1, cells(snippet.flagged())))));
        for (Finding.Related related : finding.related()) {
            lines.add(detail("see", Wording.position(base, LineRange.of(related.location())) + ": " + related.note()));
        }
        lines.add(detail("remedy", finding.remedy()));
        finding.fix().ifPresent(fix -> lines.add(detail("fix", Wording.fix(fix))));
        return String.join("\n", lines);
    }

    public String describe(Notice notice) {
        return paint(BOLD, Wording.position(base, notice) + ":") + " "
                + (notice.isError() ? paint(RED, "error:") : paint(CYAN, "note:")) + " "
                + Wording.printable(Wording.message(notice));
    }

    /** The closing lines, with the command line's options. */
    public String summary(Report report) {
        return summary(report, Hints.COMMAND_LINE);
    }

    /** The closing lines, with another tool's commands. */
    public String summary(Report report, Hints hints) {
        StringBuilder text = new StringBuilder(paint(BOLD, Wording.totals(report)));
        if (report.fails()) {
            text.append("\nTo apply the safe fixes, run ")
                    .append(hints.fix())
                    .append(". To accept today's findings and fail only on new ones, run ")
                    .append(hints.baseline())
                    .append('.');
        }
        if (report.count(Level.WARNING) > 0 && report.failOn() != FailOn.WARNING) {
            text.append("\nTo make warnings fail too, use ")
                    .append(hints.failOnWarning())
                    .append('.');
        }
        if (report.notices().stream().anyMatch(notice -> notice.kind() == Notice.Kind.STALE_BASELINE_ENTRY)) {
            text.append("\nTo drop baseline entries that match nothing, run ")
                    .append(hints.prune())
                    .append('.');
        }
        return text.toString();
    }

    private String detail(String label, String text) {
        return "  " + paint(CYAN, label + ":") + " " + Wording.printable(text);
    }

    private String paint(String style, String text) {
        return colour ? "\033[" + style + "m" + Wording.printable(text) + "\033[0m" : Wording.printable(text);
    }

    private static int cells(String text) {
        return text.codePointCount(0, text.length())
                + (int) WIDE.matcher(text).results().count();
    }
}
