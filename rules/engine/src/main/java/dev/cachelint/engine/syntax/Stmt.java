package dev.cachelint.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement. Its span includes the semicolon, where it has one of its own. */
public sealed interface Stmt extends SyntaxNode {

    /** Also an empty statement or an {@code assert}, with no statements. */
    record Block(List<Stmt> statements, Span span) implements Stmt {}

    /** One declaration, of one or more variables. */
    record Locals(List<Variable> variables, Span span) implements Stmt {}

    record LocalType(TypeDecl type, Span span) implements Stmt {}

    record Evaluate(Expr expression, Span span) implements Stmt {}

    record If(Expr condition, Stmt then, @Nullable Stmt otherwise, Span span) implements Stmt {}

    /** {@code while}, {@code for}, or {@code do}, which alone does not test first. */
    record Loop(
            List<Stmt> setup, @Nullable Expr condition, List<Expr> updates, Stmt body, boolean testsFirst, Span span)
            implements Stmt {}

    record ForEach(Variable variable, Expr iterable, Stmt body, Span span) implements Stmt {}

    record Switch(Expr selector, List<Case> cases, Span span) implements Stmt {}

    /** Each resource is a {@link Locals} or an {@link Evaluate}. */
    record Try(
            List<Stmt> resources,
            Block body,
            List<Catch> catches,
            @Nullable Block finalizer,
            Span span) implements Stmt {}

    record Synchronized(Expr monitor, Block body, Span span) implements Stmt {}

    record Labeled(String label, Stmt body, Span span) implements Stmt {}

    record Return(@Nullable Expr value, Span span) implements Stmt {}

    record Yield(Expr value, Span span) implements Stmt {}

    record Throw(Expr value, Span span) implements Stmt {}

    record Break(@Nullable String label, Span span) implements Stmt {}

    record Continue(@Nullable String label, Span span) implements Stmt {}

    /** A case with the variables of its patterns. Labels and guards are left out. */
    record Case(boolean isDefault, boolean arrow, List<Variable> bindings, List<Stmt> statements) {}

    record Catch(Variable parameter, Block body) {}
}
