package dev.cachelint.scanner.report;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.LineRange;
import dev.cachelint.scanner.syntax.Lines;

/** The first line of a location, split round the flagged part. A very long line is cut short. */
record Snippet(int line, String before, String flagged, String after) {
    private static final int CONTEXT = 120;

    static Snippet of(Location location) {
        Lines lines = LineRange.linesOf(location.file());
        String text = location.file().text();
        int start = location.span().start();
        int number = lines.line(start);
        Span line = lines.span(number);
        int end = Math.max(start, Math.min(location.span().end(), line.end()));
        if (!location.file().isJava()) {
            // The rest of a configuration file's line may be a password.
            return new Snippet(number, "", head(text.substring(start, end)), "");
        }
        String before = text.substring(Math.min(line.start(), start), start).stripLeading();
        return new Snippet(
                number,
                tail(before),
                head(text.substring(start, end)),
                head(text.substring(end, Math.max(end, line.end())).stripTrailing()));
    }

    private static String head(String text) {
        return isShort(text) ? text : text.substring(0, text.offsetByCodePoints(0, CONTEXT)) + "...";
    }

    private static String tail(String text) {
        return isShort(text) ? text : "..." + text.substring(text.offsetByCodePoints(text.length(), -CONTEXT));
    }

    private static boolean isShort(String text) {
        return text.codePointCount(0, text.length()) <= CONTEXT;
    }
}
