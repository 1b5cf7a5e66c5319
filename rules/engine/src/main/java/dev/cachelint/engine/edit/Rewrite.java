package dev.cachelint.engine.edit;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Lexer;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Unit;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A fix in the making. It names types so that they cannot clash, and loses no comment. */
public final class Rewrite {
    private static final String RUNTIME = "dev.cachelint.runtime.";
    private static final Pattern PART = Pattern.compile("\\{([\\w.-]+)}");

    private final SourceType scope;
    private final Dependencies dependencies;
    private final String text;
    private final List<Fix.Edit> edits = new ArrayList<>();
    private final List<Span> quoted = new ArrayList<>();
    private final SortedSet<String> imports = new TreeSet<>();
    private final Set<String> reasons = new LinkedHashSet<>();
    private boolean lacksRuntime;
    private boolean cannotCompile;

    public Rewrite(SourceType scope, Dependencies dependencies) {
        this.scope = scope;
        this.dependencies = dependencies;
        this.text = scope.file().text();
    }

    /** Whether the module is known to have a dependency, named as in the settings. */
    public boolean has(String feature) {
        return dependencies.has(feature);
    }

    public boolean lacks(String feature) {
        return dependencies.lacks(feature);
    }

    public Members members() {
        return new Members(this, scope);
    }

    /** One level. */
    public String indentation() {
        return members().indentation();
    }

    public static boolean callsRuntime(Fix fix) {
        return Stream.concat(fix.imports().stream(), fix.edits().stream().map(Fix.Edit::replacement))
                .anyMatch(text -> text.contains(RUNTIME));
    }

    public void review(String reason) {
        reasons.add(reason);
    }

    public void reviewUnless(boolean condition, String reason) {
        if (!condition) {
            review(reason);
        }
    }

    public void needs(String feature) {
        // The runtime library can be added.
        cannotCompile |= lacks(feature) && !feature.equals("runtime");
        String library = Dialect.COMMON.text("library:" + feature).orElseThrow();
        reviewUnless(has(feature), "the module is not known to have " + library);
    }

    /** How to write a class of the runtime library, given by its name below that package. */
    public String runtime(String name) {
        return type(RUNTIME + name);
    }

    public static boolean canSpell(String phrase, Map<String, Supplier<String>> parts) {
        return PART.matcher(phrase)
                .results()
                .allMatch(part -> part.group(1).contains(".") || parts.containsKey(part.group(1)));
    }

    /** A dialect's phrase, with its parts and classes filled in. */
    public String spell(String phrase, Map<String, Supplier<String>> parts) {
        return PART.matcher(phrase.replace("( {", "({"))
                .replaceAll(part ->
                        Matcher.quoteReplacement(parts.getOrDefault(part.group(1), () -> type(part.group(1)))
                                .get()));
    }

    public String duration() {
        return type("java.time.Duration");
    }

    public String timeUnit(String constant) {
        return type("java.util.concurrent.TimeUnit") + "." + constant;
    }

    public String threadRandom() {
        return type("java.util.concurrent.ThreadLocalRandom") + ".current()";
    }

    /** How to write a class here: by its simple name, imported if need be, unless that name means something else. */
    public String type(String canonical) {
        if (canonical.startsWith(RUNTIME)) {
            lacksRuntime = !has("runtime");
            needs("runtime");
        }
        int dot = canonical.lastIndexOf('.');
        String simple = canonical.substring(dot + 1);
        List<Unit.Import> present = scope.file().unit().imports();
        Optional<Type> visible = scope.visibleType(simple);
        if (visible.isPresent()) {
            return visible.get().name().equals(canonical) ? simple : inFull(canonical);
        }
        boolean byWildcard =
                present.stream().anyMatch(line -> line.wildcard() && line.name().equals(canonical.substring(0, dot)));
        if (scope.file().vocabulary().mentions(simple) && Lexer.hasSimpleName(text, simple)) {
            // It comes from a wildcard or a jar, and an import would change what the existing code means.
            return byWildcard ? simple : inFull(canonical);
        }
        if (!byWildcard
                || present.stream()
                        .anyMatch(line -> line.wildcard() && !line.name().startsWith("java."))) {
            imports.add(canonical);
        }
        return simple;
    }

    /** A variable called {@code dev} or {@code java} hides the package of that name. */
    private String inFull(String canonical) {
        String top = canonical.substring(0, canonical.indexOf('.'));
        for (SourceType type = scope; type != null; type = type.outer()) {
            cannotCompile |= type.field(top) != null
                    || Trees.has(
                            type.declaration(),
                            Variable.class,
                            variable -> variable.name().equals(top));
        }
        return canonical;
    }

    /** An expression's text, to be written somewhere else. */
    public String quote(Expr expr) {
        return quote(expr.span());
    }

    public String quote(Span span) {
        quoted.add(span);
        return span.of(text);
    }

    /** The same, fit to stand before a dot. */
    public String quotePrimary(Expr expr) {
        return Outline.isPrimary(expr) ? quote(expr) : "(" + quote(expr) + ")";
    }

    /** A line break, and the indentation of the line at the offset. */
    public String lineBreak(int offset) {
        return Whitespace.newLineAt(text, offset) + Whitespace.indentationAt(text, offset);
    }

    public void insert(int offset, String inserted) {
        edits.add(new Fix.Edit(new Span(offset, offset), inserted));
    }

    /** On a line of its own, indented as the statement is. */
    public void insertBefore(Stmt statement, String line) {
        int at = statement.span().start();
        insert(at, line + lineBreak(at));
    }

    public void replace(Span span, String replacement) {
        List<String> comments = commentsIn(span, null);
        edits.add(new Fix.Edit(span, leading(comments, span) + replacement + trailing(comments)));
    }

    /** Replaces all of the outer span but a part of it. */
    public void surround(Span outer, String before, Span kept, String after) {
        List<String> comments = commentsIn(outer, kept);
        edits.add(new Fix.Edit(new Span(outer.start(), kept.start()), leading(comments, outer) + before));
        edits.add(new Fix.Edit(new Span(kept.end(), outer.end()), after + trailing(comments)));
    }

    /** Puts an {@code if} round a statement, indented as the statement is within its parent. */
    public void putUnder(String condition, Stmt statement, Outline outline) {
        Span span = statement.span();
        String own = lineBreak(span.start());
        if (!(outline.parent(statement) instanceof Stmt.Block block)) {
            // The outer braces keep an else with the if that it had.
            surround(span, "{ if (" + condition + ") { ", span, " } }");
        } else if (!text.substring(Lexer.lineStart(text, span.start()), span.start())
                .isBlank()) {
            surround(span, "if (" + condition + ") { ", span, " }");
        } else {
            String outer = lineBreak(block.span().end() - 1);
            String step = own.length() > outer.length() ? own.substring(outer.length()) : "    ";
            int rest = Whitespace.afterSpaces(text, span.end());
            insert(span.start(), "if (" + condition + ") {" + own + step);
            insert(text.startsWith("//", rest) ? Lexer.afterComment(text, rest) : span.end(), own + "}");
        }
    }

    /** Removes a statement of a block. */
    public void remove(Stmt statement) {
        Span span = statement.span();
        List<String> comments = commentsIn(span, null);
        if (comments.isEmpty()) {
            edits.add(new Fix.Edit(Whitespace.withItsRoom(text, span), ""));
        } else {
            boolean swallows = comments.get(comments.size() - 1).startsWith("//")
                    && !Whitespace.isRestOfLineBlank(text, span.end());
            String lineBreak = lineBreak(span.start());
            edits.add(new Fix.Edit(span, String.join(lineBreak, comments) + (swallows ? lineBreak : "")));
        }
    }

    private List<String> commentsIn(Span span, @Nullable Span kept) {
        return Lexer.comments(span.of(text)).stream()
                .map(relative -> new Span(span.start() + relative.start(), span.start() + relative.end()))
                .filter(comment -> (kept == null || !kept.contains(comment))
                        && quoted.stream().noneMatch(moved -> moved.contains(comment)))
                .map(comment -> comment.of(text))
                .toList();
    }

    /** Line comments go above the new text, and the others after it. */
    private String leading(List<String> comments, Span span) {
        return comments.stream()
                .filter(comment -> comment.startsWith("//"))
                .map(comment -> comment + lineBreak(span.start()))
                .collect(Collectors.joining());
    }

    private static String trailing(List<String> comments) {
        return comments.stream()
                .filter(comment -> !comment.startsWith("//"))
                .map(comment -> " " + comment)
                .collect(Collectors.joining());
    }

    public Optional<Fix> as(String title) {
        if (cannotCompile) {
            return Optional.empty();
        }
        List<Fix.Edit> joined = new ArrayList<>();
        edits.sort(Comparator.comparingInt((Fix.Edit edit) -> edit.span().start())
                .thenComparingInt(edit -> edit.span().end()));
        for (Fix.Edit edit : edits) {
            Fix.Edit last = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (edit.equals(last)) {
                // A member that was asked for twice.
                continue;
            }
            if (last != null && last.span().end() > edit.span().start()) {
                return Optional.empty();
            } else if (last != null && last.span().end() == edit.span().start()) {
                // Error Prone and editors do not agree on the order of edits that touch.
                Span both = new Span(last.span().start(), edit.span().end());
                joined.set(joined.size() - 1, new Fix.Edit(both, last.replacement() + edit.replacement()));
            } else if (!edit.replacement().equals(edit.span().of(text))) {
                joined.add(edit);
            }
        }
        return Optional.of(
                new Fix(title, List.copyOf(reasons), List.copyOf(joined), List.copyOf(imports), lacksRuntime));
    }
}
