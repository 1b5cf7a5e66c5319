package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.tree.JCTree;
import dev.cachelint.engine.syntax.Annotation;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Modifiers;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/** Lowers variables, and the modifiers of any declaration. */
final class VariableDeclarations {
    private static final Pattern FINAL = Pattern.compile("\\bfinal\\b");

    private final Positions positions;
    private final Expressions expressions;

    VariableDeclarations(Positions positions, Expressions expressions) {
        this.positions = positions;
        this.expressions = expressions;
    }

    List<Variable> all(List<? extends VariableTree> trees) {
        return trees.stream().map(this::lower).toList();
    }

    Variable lower(VariableTree tree) {
        return variable(tree, modifiers(tree.getModifiers()));
    }

    /** Some versions of javac's parser mark every resource final. */
    Variable resource(VariableTree tree) {
        Modifiers parsed = modifiers(tree.getModifiers());
        boolean written = FINAL.matcher(positions.text())
                .region(positions.start(tree), name(tree).start())
                .find();
        return variable(tree, new Modifiers(false, written && parsed.isFinal(), false, false, parsed.annotations()));
    }

    private Variable variable(VariableTree tree, Modifiers modifiers) {
        Expr initializer = expressions.optional(tree.getInitializer());
        Span last = initializer == null ? name(tree) : initializer.span();
        return new Variable(
                tree.getName().isEmpty() ? "_" : tree.getName().toString(),
                TypeRefs.lower(tree.getType()),
                modifiers,
                initializer,
                new Span(start(tree), last.end()));
    }

    /** javac drops a {@code var} with the position where it stood. */
    private int start(VariableTree tree) {
        int modifiers = positions.start(tree.getModifiers());
        int start = positions.start(tree);
        if (modifiers >= 0 && modifiers < start) {
            return modifiers;
        }
        if (tree.getType() != null || start != name(tree).start()) {
            return start;
        }
        int before = start;
        while (before > 0 && Character.isWhitespace(positions.text().charAt(before - 1))) {
            before--;
        }
        Span word = positions.nameUpTo(before);
        return word.of(positions.text()).equals("var") ? word.start() : start;
    }

    private Span name(VariableTree tree) {
        return positions.nameFrom(((JCTree) tree).pos);
    }

    /** The variables of a pattern or a case label, of whatever kinds this JDK has. */
    List<Variable> boundBy(@Nullable Tree pattern) {
        List<Variable> bound = new ArrayList<>();
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void visitBindingPattern(BindingPatternTree binding, @Nullable Void unused) {
                bound.add(lower(binding.getVariable()));
                return null;
            }
        }.scan(pattern, null);
        return List.copyOf(bound);
    }

    Modifiers modifiers(ModifiersTree tree) {
        Set<Modifier> flags = tree.getFlags();
        return new Modifiers(
                flags.contains(Modifier.STATIC),
                flags.contains(Modifier.FINAL),
                flags.contains(Modifier.PRIVATE),
                flags.contains(Modifier.ABSTRACT),
                tree.getAnnotations().stream().map(this::annotation).toList());
    }

    private Annotation annotation(AnnotationTree tree) {
        Map<String, Expr> values = new LinkedHashMap<>();
        for (ExpressionTree argument : tree.getArguments()) {
            if (argument instanceof AssignmentTree pair) {
                values.put(TypeRefs.dotted(pair.getVariable()), expressions.lower(pair.getExpression()));
            } else {
                values.put("value", expressions.lower(argument));
            }
        }
        return new Annotation(
                TypeRefs.dotted(tree.getAnnotationType()), Collections.unmodifiableMap(values), positions.of(tree));
    }
}
