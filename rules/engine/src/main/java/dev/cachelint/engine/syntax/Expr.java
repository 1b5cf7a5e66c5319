package dev.cachelint.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. */
public sealed interface Expr extends SyntaxNode {

    /**
     * An Integer, Long, Double (for a float too), Character, Boolean, String or null. A minus sign directly before a
     * decimal integer is part of the literal. Strings joined by {@code +} may arrive as one literal.
     */
    record Literal(@Nullable Object value, Span span) implements Expr {}

    /** A variable, type or package; also {@code this} and {@code super}. */
    record Name(String name, Span span) implements Expr {}

    /** {@code target.name}; also {@code Outer.this}. */
    record Select(Expr target, String name, Span span) implements Expr {}

    /** A method call. {@code this(...)} and {@code super(...)} are calls with those names. */
    record Call(@Nullable Expr target, String name, List<Expr> arguments, Span nameSpan, Span span) implements Expr {}

    record New(TypeRef type, List<Expr> arguments, @Nullable TypeDecl body, Span span) implements Expr {}

    /** An array with its listed elements, which are none for {@code new int[n]}. */
    record NewArray(List<Expr> elements, Span span) implements Expr {}

    record Index(Expr array, Expr index, Span span) implements Expr {}

    /** Prefix and postfix alike. */
    record Unary(Operator operator, Expr operand, Span span) implements Expr {}

    record Binary(Operator operator, Expr left, Expr right, Span span) implements Expr {}

    /** The operator is that of a compound assignment, else null. */
    record Assign(Expr target, @Nullable Operator operator, Expr value, Span span) implements Expr {}

    record Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Span span) implements Expr {}

    record Cast(TypeRef type, Expr operand, Span span) implements Expr {}

    /** Parentheses that the author chose; those of {@code if} or {@code while} are syntax and are left out. */
    record Parens(Expr inner, Span span) implements Expr {}

    /** An expression body is a {@link Stmt.Return} with the expression's span. */
    record Lambda(List<Variable> parameters, Stmt body, Span span) implements Expr {}

    /** The target of {@code Type::name} is a Name or Select, without type arguments. The name may be {@code new}. */
    record MethodRef(Expr target, String name, Span span) implements Expr {}

    record ClassLiteral(TypeRef type, Span span) implements Expr {}

    record InstanceOf(Expr operand, List<Variable> bindings, Span span) implements Expr {}

    /** An arrow case with an expression is one {@link Stmt.Yield} with the expression's span. */
    record Switch(Expr selector, List<Stmt.Case> cases, Span span) implements Expr {}

    /** Anything else, such as a nested annotation. */
    record Other(Span span) implements Expr {}
}
