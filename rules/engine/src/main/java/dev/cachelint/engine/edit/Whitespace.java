package dev.cachelint.engine.edit;

import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a file lays out its lines, for new text to follow. */
final class Whitespace {
    private static final Pattern NEW_LINE = Pattern.compile("\r\n|\n|\r");
    private static final Pattern BLANK_REST = Pattern.compile("[ \\t]*(?:\r\n|\n|\r)");
    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*(?://[^\\r\\n]*)?(?=[\\r\\n])");

    private Whitespace() {}

    /** The ending of the line at the offset, else of the file's first line. */
    static String newLineAt(String text, int offset) {
        Matcher ending = NEW_LINE.matcher(text);
        return ending.find(offset) || ending.find(0) ? ending.group() : "\n";
    }

    static String indentationAt(String text, int offset) {
        int start = Lexer.lineStart(text, offset);
        return text.substring(start, afterSpaces(text, start));
    }

    /** Past a trailing comment, which belongs to what it follows. Where code follows, the offset itself. */
    static int endOfLine(String text, int offset) {
        Matcher rest = REST_OF_LINE.matcher(text).region(offset, text.length());
        return rest.lookingAt() ? rest.end() : offset;
    }

    static boolean isBlankLineAfter(String text, int offset) {
        return isRestOfLineBlank(text, offset)
                && isRestOfLineBlank(text, offset + newLineAt(text, offset).length());
    }

    static int afterSpaces(String text, int offset) {
        int end = offset;
        while (end < text.length() && (text.charAt(end) == ' ' || text.charAt(end) == '\t')) {
            end++;
        }
        return end;
    }

    static boolean isRestOfLineBlank(String text, int offset) {
        return BLANK_REST.matcher(text).region(offset, text.length()).lookingAt();
    }

    /** What to delete with a span: its lines if it has them to itself, else the blanks on one side of it. */
    static Span withItsRoom(String text, Span span) {
        int start = Lexer.lineStart(text, span.start());
        Matcher rest = BLANK_REST.matcher(text).region(span.end(), text.length());
        if (!rest.lookingAt()) {
            return new Span(span.start(), afterSpaces(text, span.end()));
        }
        String before = text.substring(start, span.start());
        return before.isBlank()
                ? new Span(start, rest.end())
                : new Span(start + before.stripTrailing().length(), span.end());
    }
}
