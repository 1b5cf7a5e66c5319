package dev.cachelint.engine.syntax;

/** A piece of a method's code. */
public sealed interface SyntaxNode permits Expr, Stmt, Variable {
    Span span();

    /** Whether the other is this, or a part of it. */
    default boolean contains(SyntaxNode other) {
        return span().contains(other.span());
    }
}
