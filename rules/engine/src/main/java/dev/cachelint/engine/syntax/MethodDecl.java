package dev.cachelint.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A method, constructor, initializer block or annotation member.
 *
 * @param returnType {@code void} for a constructor or an initializer block
 * @param parameters empty for a compact constructor
 * @param body null when abstract; an annotation member's default is a block that returns it, with the value's span
 */
public record MethodDecl(
        String name,
        Modifiers modifiers,
        TypeRef returnType,
        List<Variable> parameters,
        boolean varargs,
        @Nullable Body body,
        Span span) {
    public static final String CONSTRUCTOR = "<init>";
    public static final String INITIALIZER = "<block>";
}
