package dev.cachelint.cli;

import dev.cachelint.scanner.Report;

/** What the process returns. */
public final class ExitStatus {
    public static final int CLEAN = 0;

    /** Findings at or over the failing level. */
    public static final int FINDINGS = 1;

    /** Could not run, or could not read everything. */
    public static final int TROUBLE = 2;

    private ExitStatus() {}

    static int of(Report report) {
        if (!report.isComplete()) {
            return TROUBLE;
        }
        return report.fails() ? FINDINGS : CLEAN;
    }
}
