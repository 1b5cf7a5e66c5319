package dev.cachelint.engine.semantic.program;

import java.util.Set;

/** A class or a primitive. */
public sealed interface Type permits SourceType, ForeignType {
    /** Canonical where that is known, else as written. */
    String name();

    default String simpleName() {
        return name().substring(name().lastIndexOf('.') + 1);
    }

    /** Whether this is one of the named classes from outside the project. */
    default boolean isForeign(Set<String> simpleNames) {
        return this instanceof ForeignType && simpleNames.contains(simpleName());
    }

    default boolean isForeign(String simpleName) {
        return this instanceof ForeignType && simpleName().equals(simpleName);
    }
}
