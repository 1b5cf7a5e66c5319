package dev.cachelint.scanner.syntax;

import java.util.function.IntUnaryOperator;

/**
 * Java text less its comments and layout. Lexing them is about half of JavaParser's work, since it makes a token of
 * every space.
 *
 * @param origin gives each character's offset in the full text
 */
record BareCode(String text, IntUnaryOperator origin) {
    private static final String SEPARATORS = "(){}[];,";

    static BareCode of(String full) {
        char[] kept = new char[full.length()];
        int[] origins = new int[full.length() + 1];
        int size = 0;
        for (int at = 0; at < full.length(); ) {
            int code = afterLayout(full, at);
            if (code == at) {
                for (int end = afterLiteral(full, at); at < end; at++) {
                    origins[size] = at;
                    kept[size++] = full.charAt(at);
                }
            } else {
                if (size > 0 && code < full.length() && !separates(kept[size - 1]) && !separates(full.charAt(code))) {
                    origins[size] = at;
                    kept[size++] = ' ';
                }
                at = code;
            }
        }
        origins[size] = full.length();
        return new BareCode(new String(kept, 0, size), index -> origins[index]);
    }

    private static boolean separates(char c) {
        return SEPARATORS.indexOf(c) >= 0;
    }

    /** An unclosed comment is no layout: the parser must see it. */
    private static int afterLayout(String text, int from) {
        int at = from;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == ' ' || c == '\t' || c == '\f' || endsLine(c)) {
                at++;
            } else if (c == '/' && text.startsWith("//", at)) {
                while (at < text.length() && !endsLine(text.charAt(at))) {
                    at++;
                }
            } else {
                int close = c == '/' && text.startsWith("/*", at) ? text.indexOf("*/", at + 2) : -1;
                if (close < 0) {
                    break;
                }
                at = close + 2;
            }
        }
        return at;
    }

    /** After the literal or unclosed comment that starts here, else after one character. */
    static int afterLiteral(String text, int open) {
        char quote = text.charAt(open);
        if (quote != '"' && quote != '\'') {
            return quote == '/' && text.startsWith("/*", open) ? text.length() : open + 1;
        }
        boolean block = text.startsWith("\"\"\"", open);
        int width = block ? 3 : 1;
        for (int at = open + width; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\\') {
                at++;
            } else if (block ? text.startsWith("\"\"\"", at) : c == quote || endsLine(c)) {
                return at + width;
            }
        }
        return text.length();
    }

    private static boolean endsLine(char c) {
        return c == '\n' || c == '\r';
    }
}
