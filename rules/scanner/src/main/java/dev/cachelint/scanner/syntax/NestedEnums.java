package dev.cachelint.scanner.syntax;

import dev.cachelint.engine.syntax.Span;
import dev.cachelint.scanner.syntax.Tokens.Lexeme;
import java.util.ArrayList;
import java.util.List;

/**
 * JavaParser cannot read an enum inside a method. So each nested enum is cut out to be parsed alone, and a variable
 * declaration of the same length holds its place, which is legal both in a class and in a block.
 */
final class NestedEnums {
    /** The type of a placeholder, as long as the keyword. */
    static final String PLACEHOLDER = "$en$";

    private NestedEnums() {}

    /** From the keyword to the closing brace, of the outermost ones. */
    static List<Span> in(Excerpt excerpt) {
        List<Span> found = new ArrayList<>();
        int depth = 0;
        int start = -1;
        int startDepth = 0;
        int parentheses = 0;
        for (Lexeme token : Tokens.of(excerpt)) {
            if (token.is("enum") && depth > 0 && start < 0) {
                start = token.start();
                startDepth = depth;
                parentheses = 0;
            } else if (token.is("(") || token.is(")")) {
                parentheses += token.is("(") ? 1 : -1;
            } else if (token.is("{")) {
                depth++;
            } else if (token.is("}") && --depth == startDepth && start >= 0 && parentheses == 0) {
                found.add(new Span(start, token.start() + 1));
                start = -1;
            }
        }
        return found;
    }

    static Excerpt withPlaceholders(Excerpt excerpt, List<Span> enums) {
        StringBuilder text = new StringBuilder(excerpt.text());
        for (Span span : enums) {
            String head = PLACEHOLDER + " e";
            int blanks = span.end() - span.start() - head.length() - 1;
            if (blanks >= 0) {
                text.replace(span.start(), span.end(), head + " ".repeat(blanks) + ";");
            }
        }
        return excerpt.rewritten(text.toString());
    }
}
