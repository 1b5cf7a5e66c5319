package dev.cachelint.engine.syntax;

import java.util.ArrayList;
import java.util.List;

/** Tells comments and literals from code, for whatever reads Java text without parsing it. */
public final class Lexer {
    private Lexer() {}

    /** The end of the comment that starts here, else the same offset. One that is not closed ends with the text. */
    public static int afterComment(String text, int start) {
        if (text.startsWith("/*", start)) {
            int close = text.indexOf("*/", start + 2);
            return close < 0 ? text.length() : close + 2;
        }
        return text.startsWith("//", start) ? lineEnd(text, start) : start;
    }

    /** The end of the string, text block or character that starts here, else the same offset. */
    public static int afterLiteral(String text, int start) {
        char quote = text.charAt(start);
        if (quote != '"' && quote != '\'') {
            return start;
        }
        boolean block = text.startsWith("\"\"\"", start);
        int width = block ? 3 : 1;
        for (int at = start + width; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                at++;
            } else if (block ? text.startsWith("\"\"\"", at) : c == quote || endsLine(c)) {
                return at + width;
            }
        }
        return text.length();
    }

    /** Past white space and comments. */
    public static int afterBlanks(String text, int start) {
        int at = start;
        while (at < text.length() && (text.charAt(at) <= ' ' || afterComment(text, at) > at)) {
            at = Math.max(at + 1, afterComment(text, at));
        }
        return at;
    }

    /** The end of the word, literal or sign that starts here. */
    public static int afterToken(String text, int start) {
        int at = start;
        while (at < text.length() && Character.isJavaIdentifierPart(text.charAt(at))) {
            at++;
        }
        return at > start ? at : Math.max(start + 1, afterLiteral(text, start));
    }

    public static boolean endsLine(char c) {
        return c == '\n' || c == '\r';
    }

    public static int lineStart(String text, int offset) {
        int start = offset;
        while (start > 0 && !endsLine(text.charAt(start - 1))) {
            start--;
        }
        return start;
    }

    /** Before the line break. */
    public static int lineEnd(String text, int offset) {
        int end = offset;
        while (end < text.length() && !endsLine(text.charAt(end))) {
            end++;
        }
        return end;
    }

    /** Whether the code has the name with no qualifier. */
    public static boolean hasSimpleName(String text, String name) {
        String previous = "";
        for (int at = afterBlanks(text, 0); at < text.length(); at = afterBlanks(text, at + previous.length())) {
            String token = text.substring(at, afterToken(text, at));
            if (token.equals(name) && !previous.equals(".")) {
                return true;
            }
            previous = token;
        }
        return false;
    }

    public static List<Span> comments(String text) {
        List<Span> comments = new ArrayList<>();
        for (int at = 0; at < text.length(); ) {
            int end = afterComment(text, at);
            if (end > at) {
                comments.add(new Span(at, end));
            }
            at = end > at ? end : afterToken(text, at);
        }
        return comments;
    }

    /** The text with spaces for comments. Offsets and lines stay. */
    public static String withoutComments(String text) {
        char[] chars = text.toCharArray();
        for (Span comment : comments(text)) {
            for (int at = comment.start(); at < comment.end(); at++) {
                chars[at] = endsLine(chars[at]) ? chars[at] : ' ';
            }
        }
        return new String(chars);
    }
}
