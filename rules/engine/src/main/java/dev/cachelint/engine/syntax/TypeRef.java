package dev.cachelint.engine.syntax;

import java.util.List;

/**
 * A type as written: {@code long}, {@code Duration}, {@code Map.Entry}, {@code byte[]}. A varargs parameter is an
 * array. A wildcard is its upper bound, else {@code Object}; a union or intersection is its first member.
 */
public record TypeRef(String name, List<TypeRef> arguments) {
    /** {@code var}, Lombok's {@code val}, or a lambda parameter with no type. */
    public static final TypeRef INFERRED = new TypeRef("var", List.of());
}
