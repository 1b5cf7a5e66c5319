package dev.cachelint.scanner.syntax;

import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A file's code less its plain imports and the insides of its methods, which together are most of it. Bodies are told
 * by their brackets alone, so the parser must confirm each.
 */
final class Skeleton {
    private final Excerpt file;
    private final String code;
    private final List<Span> cuts = new ArrayList<>();
    private final List<Unit.Import> imports = new ArrayList<>();
    private final Set<Integer> bodies = new HashSet<>();

    Skeleton(Excerpt file) {
        this.file = file;
        this.code = file.text();
        cutBodies(cutImports(code.startsWith("package ") ? code.indexOf(';') + 1 : 0));
    }

    Excerpt excerpt() {
        return file.without(cuts);
    }

    /** Those that were cut, which come before any others. */
    List<Unit.Import> imports() {
        return imports;
    }

    /** The offset in the file of each emptied body's opening brace. */
    Set<Integer> bodies() {
        return bodies;
    }

    private int cutImports(int from) {
        int at = from;
        while (code.startsWith("import ", at)) {
            boolean isStatic = code.startsWith("import static ", at);
            int start = at + (isStatic ? "import static " : "import ").length();
            int end = afterWord(start);
            while (end > start && code.startsWith(".", end) && afterWord(end + 1) > end + 1) {
                end = afterWord(end + 1);
            }
            boolean wildcard = code.startsWith(".*;", end);
            if (end == start || !(wildcard || code.startsWith(";", end))) {
                break;
            }
            int after = end + (wildcard ? ".*;" : ";").length();
            imports.add(new Unit.Import(code.substring(start, end), isStatic, wildcard, file.span(at, after)));
            at = after;
        }
        cuts.add(new Span(from, at));
        return at;
    }

    /** Goes from member to member, and into named classes, but steps over every other bracket. */
    private void cutBodies(int from) {
        String keyword = "";
        for (int at = from; at < code.length(); ) {
            char c = code.charAt(at);
            int next = Math.max(afterWord(at), at + 1);
            if (c == '(') {
                next = afterBrackets(at);
            } else if (c == '=') {
                next = endOfMember(at);
            } else if (c == '{') {
                next = keyword.isEmpty() ? cutBody(at) : keyword.equals("enum") ? endOfMember(next) : next;
                keyword = "";
            } else if (code.startsWith(" ", next)) {
                String word = code.substring(at, next);
                switch (word) {
                    case "class", "interface", "enum", "record" -> keyword = word;
                    default -> {}
                }
            } else if (c == ';') {
                keyword = "";
            }
            at = next;
        }
    }

    private int cutBody(int open) {
        int end = afterBrackets(open);
        if (end > open + "{}".length()) {
            cuts.add(new Span(open + 1, end - 1));
            bodies.add(file.inFile(open));
        }
        return end;
    }

    private int afterWord(int from) {
        int at = from;
        while (at < code.length() && isInWord(code.charAt(at), at == from)) {
            at++;
        }
        return at;
    }

    private static boolean isInWord(char c, boolean isFirst) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (!isFirst && c >= '0' && c <= '9');
    }

    /** The semicolon after a field's value or an enum's constants, else the brace that ends the class. */
    private int endOfMember(int from) {
        int at = from;
        while (at < code.length() && code.charAt(at) != ';' && code.charAt(at) != '}') {
            at = afterBrackets(at);
        }
        return at;
    }

    /** After the brackets or the literal that start here, else after one character. */
    private int afterBrackets(int open) {
        int depth = 0;
        int at = open;
        do {
            char c = code.charAt(at);
            depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
            at = c == '"' || c == '\'' ? BareCode.afterLiteral(code, at) : at + 1;
        } while (depth > 0 && at < code.length());
        return at;
    }
}
