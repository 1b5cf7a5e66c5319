package dev.cachelint.engine.syntax;

import org.jspecify.annotations.Nullable;

/**
 * A field, parameter or local.
 *
 * @param span from the first modifier or the type to the end of the initializer, or of the name if there is none
 */
public record Variable(
        String name,
        TypeRef type,
        Modifiers modifiers,
        @Nullable Expr initializer,
        Span span) implements SyntaxNode {}
