package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import dev.cachelint.engine.syntax.Span;

/** Where trees stand in a file. javac keeps no position for a name or a bracket, so those come from the text. */
record Positions(String text, CompilationUnitTree unit, SourcePositions table) {
    int start(Tree tree) {
        return (int) table.getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) table.getEndPosition(unit, tree);
    }

    Span of(Tree tree) {
        return new Span(start(tree), end(tree));
    }

    Span nameFrom(int start) {
        int end = start;
        while (end < text.length() && isInName(text.charAt(end))) {
            end++;
        }
        return new Span(start, end);
    }

    Span nameUpTo(int end) {
        int start = end;
        while (start > 0 && isInName(text.charAt(start - 1))) {
            start--;
        }
        return new Span(start, end);
    }

    /** Outside literals and comments, a backslash starts a Unicode escape. */
    private static boolean isInName(char c) {
        return Character.isJavaIdentifierPart(c) || Character.isSurrogate(c) || c == '\\';
    }

    /** The start of the first token at or after an offset. */
    int tokenFrom(int offset) {
        int at = offset;
        while (at < text.length()) {
            if (text.startsWith("/*", at)) {
                at = Math.max(at, text.indexOf("*/", at + 2)) + 2;
            } else if (text.startsWith("//", at)) {
                while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    at++;
                }
            } else if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else {
                break;
            }
        }
        return at;
    }
}
