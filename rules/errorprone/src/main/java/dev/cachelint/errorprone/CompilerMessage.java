package dev.cachelint.errorprone;

import com.google.errorprone.BugPattern.SeverityLevel;
import com.google.errorprone.fixes.SuggestedFix;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A finding in Error Prone's terms.
 *
 * @param severity empty where Error Prone's own options decide
 */
record CompilerMessage(int offset, String message, Optional<SeverityLevel> severity, Optional<SuggestedFix> fix) {
    /** The fix is the finding's own, where it is offered. */
    static CompilerMessage of(Finding finding, Path root, Optional<SeverityLevel> severity, Optional<Fix> fix) {
        StringBuilder message =
                new StringBuilder(finding.message()).append('\n').append(finding.remedy());
        for (Finding.Related related : finding.related()) {
            message.append('\n')
                    .append(place(related.location(), root))
                    .append(": ")
                    .append(related.note());
        }
        for (String reason : fix.map(Fix::reviewReasons).orElse(List.of())) {
            message.append("\nReview the fix: ").append(reason);
        }
        return new CompilerMessage(
                finding.location().span().start(), message.toString(), severity, fix.map(Patches::suggest));
    }

    private static String place(Location location, Path root) {
        Path path = location.file().path();
        long line = (location.file().text().substring(0, location.span().start()) + ".")
                .lines()
                .count();
        // Tools take "File.java:12:" at the start of a line for a diagnostic of its own.
        return "at " + (path.startsWith(root) ? root.relativize(path) : path) + " line " + line;
    }
}
