package dev.cachelint.engine.semantic.program;

import java.util.List;

/** A type with no source in the project. */
public record ForeignType(String name, List<Type> arguments) implements Type {
    public static final ForeignType UNKNOWN = new ForeignType("?");

    public ForeignType(String name) {
        this(name, List.of());
    }
}
