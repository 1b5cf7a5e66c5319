package dev.cachelint.engine.fix;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file lays out its lines, for new text to follow. */
final class Layout {
    private static final Pattern NEW_LINE = Pattern.compile("\r\n|\n|\r");

    private Layout() {}

    /** The ending of the line at the offset, else of the file's first line. */
    static String newLineAt(String text, int offset) {
        Matcher ending = NEW_LINE.matcher(text);
        return ending.find(offset) || ending.find(0) ? ending.group() : "\n";
    }
}
