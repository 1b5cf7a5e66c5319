package dev.cachelint.engine.policy.suppression;

import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.SyntaxNode;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the comment form. A comment after code is for its own line; one that stands alone is for the next. */
final class IgnoreComments {
    /** What follows the mark that opens a comment. */
    static final String DIRECTIVE_TEXT = "\\h*cache-lint:\\h*ignore\\b\\h*(?<rules>\\w*+(?:\\h*,\\h*[A-Z]\\w*+)*+)";

    private static final Pattern DIRECTIVE = Pattern.compile("/[/*]+" + DIRECTIVE_TEXT);
    private static final Pattern NAME = Pattern.compile("\\w+");

    private final String text;
    private final String code;
    private final List<Object> nodes;

    IgnoreComments(String text, List<Object> nodes) {
        this.text = text;
        this.code = Lexer.withoutComments(text);
        this.nodes = nodes;
    }

    List<Suppression> suppressions() {
        List<Suppression> found = new ArrayList<>();
        for (Span comment : Lexer.comments(text)) {
            Matcher directive = DIRECTIVE.matcher(text).region(comment.start(), comment.end());
            if (directive.lookingAt()) {
                Span rules = new Span(directive.start(1), directive.end(1));
                found.addAll(named(text, rules, comment, withStatements(lineFor(comment))));
            }
        }
        return found;
    }

    static List<Suppression> named(String text, Span rules, Span comment, Span reach) {
        return rules.start() == rules.end()
                ? List.of(new Suppression("", comment, reach))
                : NAME.matcher(text)
                        .region(rules.start(), rules.end())
                        .results()
                        .map(name -> new Suppression(name.group(), new Span(name.start(), name.end()), reach))
                        .toList();
    }

    private Span lineFor(Span comment) {
        Span own = lineAt(comment.start());
        if (!own.of(code).isBlank()) {
            return own;
        }
        int next = comment.end();
        while (next < code.length() && Character.isWhitespace(code.charAt(next))) {
            next++;
        }
        return lineAt(next);
    }

    private Span lineAt(int offset) {
        return new Span(Lexer.lineStart(code, offset), Lexer.lineEnd(code, offset));
    }

    /** A formatter may wrap a statement, so one that starts or ends on the line is reached as a whole. */
    private Span withStatements(Span line) {
        int start = line.start();
        int end = line.end();
        for (Object node : nodes) {
            Span span = wrappable(node);
            if (span != null && (isOn(line, span.start()) || isOn(line, span.end()))) {
                start = Math.min(start, span.start());
                end = Math.max(end, span.end());
            }
        }
        return new Span(start, end);
    }

    private static boolean isOn(Span line, int offset) {
        return line.start() <= offset && offset <= line.end();
    }

    /** What a formatter may wrap: a declaration, a simple statement or the condition of an {@code if}. */
    private static @Nullable Span wrappable(Object node) {
        if (node instanceof Stmt.If branch) {
            return branch.condition().span();
        }
        return node instanceof Variable || node instanceof Stmt.Evaluate || node instanceof Stmt.Return
                ? ((SyntaxNode) node).span()
                : null;
    }
}
