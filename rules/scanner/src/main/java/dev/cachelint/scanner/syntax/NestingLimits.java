package dev.cachelint.scanner.syntax;

import dev.cachelint.scanner.syntax.Tokens.Lexeme;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;

/** Refuses, before parsing, what would overflow the parser or take it hours. */
final class NestingLimits {
    private static final int MAX_BRACKETS = 500;

    /** JavaParser's time doubles with each lambda or anonymous class that stands in a statement of another. */
    private static final int MAX_CALLBACKS = 16;

    private enum Opened {
        CALLBACK,
        CONSTRUCTOR_ARGUMENTS,
        OTHER
    }

    private NestingLimits() {}

    /** Throws {@link Unparsable}. */
    static void check(Excerpt excerpt) {
        if (!seemsDeep(excerpt.text())) {
            return;
        }
        Deque<Opened> open = new ArrayDeque<>();
        boolean afterNew = false;
        boolean expectsCallback = false;
        for (Lexeme token : Tokens.of(excerpt)) {
            Opened closed = null;
            if (token.is(")") || token.is("]") || token.is("}")) {
                closed = open.poll();
            } else if (token.is("(") || token.is("[") || token.is("{")) {
                if (token.is("{") && expectsCallback) {
                    open.push(Opened.CALLBACK);
                } else {
                    open.push(token.is("(") && afterNew ? Opened.CONSTRUCTOR_ARGUMENTS : Opened.OTHER);
                }
                afterNew = false;
                int offset = excerpt.inFile(token.start());
                require(open.size(), MAX_BRACKETS, "brackets", offset);
                require(
                        Collections.frequency(open, Opened.CALLBACK),
                        MAX_CALLBACKS,
                        "lambdas and anonymous classes",
                        offset);
            }
            afterNew = token.is("new") || (afterNew && closed == null && !token.is(";"));
            expectsCallback = token.is("->") || closed == Opened.CONSTRUCTOR_ARGUMENTS;
        }
    }

    private static void require(int depth, int limit, String what, int offset) {
        if (depth > limit) {
            throw new Unparsable(offset, what + " are nested more than " + limit + " deep, which is the limit");
        }
    }

    /** Counts characters, those in literals too, so that ordinary files need no lexing. */
    private static boolean seemsDeep(String text) {
        int braces = 0;
        int others = 0;
        for (int at = 0; at < text.length(); at++) {
            switch (text.charAt(at)) {
                case '{' -> braces++;
                case '}' -> braces = Math.max(0, braces - 1);
                case '(', '[' -> others++;
                case ')', ']' -> others = Math.max(0, others - 1);
                default -> {}
            }
            if (braces > MAX_CALLBACKS || braces + others > MAX_BRACKETS) {
                return true;
            }
        }
        return false;
    }
}
