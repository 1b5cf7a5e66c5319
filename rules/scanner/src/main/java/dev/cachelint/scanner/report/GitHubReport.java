package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Report;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Workflow commands, which GitHub Actions shows as annotations. */
final class GitHubReport {
    private final Path base;

    GitHubReport(Path base) {
        this.base = base;
    }

    String render(Report report) {
        StringBuilder text = new StringBuilder();
        report.diagnostics().forEach(diagnostic -> text.append(annotation(diagnostic)));
        for (Notice notice : report.notices()) {
            text.append(command(
                    notice.isError() ? "error" : "notice",
                    notice.path(),
                    notice.line() == 0 ? "" : ",line=" + notice.line(),
                    "cache-lint",
                    List.of(Wording.position(base, notice) + ": " + Wording.message(notice))));
        }
        return text.append(new TextReport(base, false).summary(report))
                .append('\n')
                .toString();
    }

    private String annotation(Diagnostic diagnostic) {
        Finding finding = diagnostic.finding();
        LineRange place = diagnostic.place();
        // GitHub takes columns only within one line, and their end is inclusive.
        String range = ",line=" + place.line() + ",endLine=" + place.endLine()
                + (place.line() == place.endLine()
                        ? ",col=" + place.column() + ",endColumn=" + (place.endColumn() - 1)
                        : "");
        // GitHub keeps ten annotations of a level. Of the others, the log shows only this text.
        String lead = Wording.position(base, place) + ": " + finding.rule().id() + ": ";
        List<String> lines = new ArrayList<>(List.of(lead + finding.message(), finding.remedy()));
        finding.related()
                .forEach(related ->
                        lines.add(Wording.position(base, LineRange.of(related.location())) + ": " + related.note()));
        return command(
                Spelling.label(diagnostic.level()),
                place.path(),
                range,
                finding.rule().id(),
                lines);
    }

    private String command(String name, Path file, String range, String title, List<String> lines) {
        String path = escape(Wording.path(base, file)).replace(":", "%3A").replace(",", "%2C");
        return "::" + name + " file=" + path + range + ",title=" + title + "::" + escape(String.join("\n", lines))
                + "\n";
    }

    private static String escape(String text) {
        return Wording.printable(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"));
    }
}
