package dev.cachelint.scanner.report;

import dev.cachelint.scanner.Report;
import java.nio.file.Path;

/** The kinds of report. */
public enum Format {
    TEXT,
    JSON,
    SARIF,
    GITHUB,
    HTML;

    /** The report without colour, to be saved as UTF-8. Paths are relative to the base, an absolute folder. */
    public String render(Report report, Path base) {
        return switch (this) {
            case TEXT -> new TextReport(base, false).render(report);
            case JSON -> new JsonReport(base).render(report);
            case SARIF -> new SarifReport(base).render(report);
            case GITHUB -> new GitHubReport(base).render(report);
            case HTML -> new HtmlReport(base).render(report);
        };
    }
}
