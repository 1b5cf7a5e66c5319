package dev.cachelint.scanner.syntax;

import dev.cachelint.engine.syntax.Lexer;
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
            char c = full.charAt(at);
            if (c > '\'' && c != '/') {
                // Most characters can start no comment, literal or layout.
                origins[size] = at++;
                kept[size++] = c;
                continue;
            }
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
            int end = c == '/'
                    ? Lexer.afterComment(text, at)
                    : c == ' ' || c == '\t' || c == '\f' || Lexer.endsLine(c) ? at + 1 : at;
            if (end == at || (end == text.length() && text.startsWith("/*", at) && text.indexOf("*/", at + 2) < 0)) {
                break;
            }
            at = end;
        }
        return at;
    }

    /** After the literal or unclosed comment that starts here, else after one character. */
    static int afterLiteral(String text, int at) {
        return Math.max(at + 1, text.charAt(at) == '/' ? Lexer.afterComment(text, at) : Lexer.afterLiteral(text, at));
    }
}
