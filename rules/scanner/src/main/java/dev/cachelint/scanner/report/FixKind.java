package dev.cachelint.scanner.report;

import dev.cachelint.scanner.Diagnostic;

/** How much work a finding is. */
enum FixKind {
    SAFE("Safe fix"),
    REVIEW("Fix to review"),
    NONE("By hand");

    final String title;

    FixKind(String title) {
        this.title = title;
    }

    static FixKind of(Diagnostic diagnostic) {
        return diagnostic
                .finding()
                .fix()
                .map(fix -> fix.isSafe() ? SAFE : REVIEW)
                .orElse(NONE);
    }
}
