package dev.cachelint.engine.policy.suppression;

import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The suppressions of one file, in source order. */
public record Suppressions(List<Suppression> all) {
    /** What follows {@code //} in the comment form, before the rule's name. */
    public static final String MARKER = "cache-lint:ignore";

    private static final String ANNOTATION = "SuppressWarnings";

    /** A quick test that needs no parsing. False means that the text has none. */
    public static boolean mayBeIn(String text) {
        return text.contains("cache-lint:")
                || (text.contains(ANNOTATION) && Arrays.stream(RuleId.values()).anyMatch(r -> text.contains(r.id())));
    }

    public static Suppressions in(SourceFile file) {
        String text = file.text();
        if (!mayBeIn(text)) {
            return new Suppressions(List.of());
        }
        if (!file.isJava()) {
            return new Suppressions(HashComments.in(file));
        }
        List<Object> nodes = new ArrayList<>();
        Trees.walk(file.unit().types(), nodes::add);
        List<Suppression> all = new ArrayList<>(new IgnoreComments(text, nodes).suppressions());
        for (Object node : nodes) {
            if (node instanceof TypeDecl type) {
                addAnnotated(type.modifiers(), type.span(), all);
            } else if (node instanceof MethodDecl method) {
                addAnnotated(method.modifiers(), method.span(), all);
            } else if (node instanceof Variable variable) {
                addAnnotated(variable.modifiers(), variable.span(), all);
            }
        }
        all.sort(Comparator.comparingInt(suppression -> suppression.span().start()));
        return new Suppressions(List.copyOf(all));
    }

    private static void addAnnotated(Modifiers modifiers, Span reach, List<Suppression> all) {
        List<Expr> names = modifiers
                .annotation(ANNOTATION)
                .map(annotation -> annotation.values().get("value"))
                .map(value -> value instanceof Expr.NewArray array ? array.elements() : List.of(value))
                .orElse(List.of());
        for (Expr name : names) {
            // Other names belong to other tools.
            if (name instanceof Expr.Literal literal
                    && literal.value() instanceof String rule
                    && RuleId.named(rule).isPresent()) {
                all.add(new Suppression(rule, name.span(), reach));
            }
        }
    }

    public boolean cover(Finding finding) {
        return all.stream().anyMatch(suppression -> suppression.covers(finding));
    }

    /** Those that excuse none of the file's findings. */
    public List<Suppression> unused(List<Finding> findings) {
        // The variables of one declaration share its annotation, so go by where it is written.
        Map<Span, Suppression> unused = new LinkedHashMap<>();
        all.forEach(each -> unused.putIfAbsent(each.span(), each));
        all.stream()
                .filter(each -> findings.stream().anyMatch(each::covers))
                .map(Suppression::span)
                .forEach(unused::remove);
        return List.copyOf(unused.values());
    }
}
