package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.Report;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** Phrases that the reports share. */
public final class Wording {
    /** Controls, and the marks that reorder or break a line. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069&&[^\\t]]");

    private Wording() {}

    public static String count(int number, String noun) {
        String plural = noun.endsWith("y") ? noun.substring(0, noun.length() - 1) + "ies" : noun + "s";
        return number + " " + (number == 1 ? noun : plural);
    }

    /** Relative where it can be, with forward slashes. */
    public static String path(Path base, Path file) {
        Path shown = Objects.equals(base.getRoot(), file.getRoot()) ? base.relativize(file) : file;
        return shown.toString().isEmpty() ? "." : shown.toString().replace(File.separatorChar, '/');
    }

    static String position(Path base, LineRange place) {
        return path(base, place.path()) + ":" + place.line() + ":" + place.column();
    }

    static String position(Path base, Notice notice) {
        return path(base, notice.path()) + (notice.line() == 0 ? "" : ":" + notice.line() + ":" + notice.column());
    }

    /** Of the same length, with nothing that a terminal would act on. */
    public static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll("\uFFFD");
    }

    static String message(Notice notice) {
        return notice.kind() == Notice.Kind.UNREADABLE_ELSEWHERE
                ? notice.message() + " (its wrappers and constants may be missed)"
                : notice.message();
    }

    static String fix(Fix fix) {
        return fix.title() + (fix.isSafe() ? " (safe)" : " (review: " + String.join("; ", fix.reviewReasons()) + ")");
    }

    /** Such as {@code Checked 12 files: 2 errors, 1 warning (3 in the baseline).} */
    static String totals(Report report) {
        Report.Counts counts = report.counts();
        List<String> aside = new ArrayList<>();
        if (!report.baselined().isEmpty()) {
            aside.add(report.baselined().size() + " in the baseline");
        }
        if (counts.suppressed() > 0) {
            aside.add(counts.suppressed() + " suppressed");
        }
        if (counts.skippedFiles() > 0) {
            aside.add(count(counts.skippedFiles(), "test, generated or excluded file") + " skipped");
        }
        String found = report.diagnostics().isEmpty()
                ? "no findings"
                : count(report.count(Level.ERROR), "error") + ", " + count(report.count(Level.WARNING), "warning");
        int unread = (int) report.notices().stream()
                .filter(Notice::isError)
                .map(Notice::path)
                .distinct()
                .count();
        return "Checked " + count(counts.files(), "file") + ": " + found
                + (aside.isEmpty() ? "" : " (" + String.join(", ", aside) + ")") + "."
                + (unread == 0
                        ? ""
                        : " The check is incomplete: " + count(unread, "file") + " could not be read in full.");
    }
}
