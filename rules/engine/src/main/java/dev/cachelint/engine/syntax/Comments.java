package dev.cachelint.engine.syntax;

import java.util.List;
import java.util.regex.Pattern;

/** Finds the comments of Java text, which the model leaves out. */
public final class Comments {
    /** Literals are matched too, so that what looks like a comment inside one is passed over. */
    private static final Pattern COMMENT_OR_LITERAL = Pattern.compile(
            String.join(
                    "|",
                    "//[^\\r\\n]*+",
                    "/\\*.*?\\*/",
                    "\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"",
                    "\"(?:[^\"\\\\\\r\\n]++|\\\\.)*+\"",
                    "'(?:[^'\\\\\\r\\n]++|\\\\.)*+'"),
            Pattern.DOTALL);

    private Comments() {}

    public static List<Span> in(String text) {
        return COMMENT_OR_LITERAL
                .matcher(text)
                .results()
                .filter(match -> text.charAt(match.start()) == '/')
                .map(match -> new Span(match.start(), match.end()))
                .toList();
    }

    /** The text with spaces for comments. Offsets and lines stay. */
    public static String blanked(String text) {
        char[] chars = text.toCharArray();
        for (Span comment : in(text)) {
            for (int at = comment.start(); at < comment.end(); at++) {
                if (chars[at] != '\n' && chars[at] != '\r') {
                    chars[at] = ' ';
                }
            }
        }
        return new String(chars);
    }
}
