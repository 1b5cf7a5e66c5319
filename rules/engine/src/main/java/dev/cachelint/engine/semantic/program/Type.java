package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.knowledge.TypeGroup;

/** A class or a primitive. */
public sealed interface Type permits SourceType, ForeignType {
    /** Canonical where that is known, else as written. */
    String name();

    default String simpleName() {
        return name().substring(name().lastIndexOf('.') + 1);
    }

    /** Whether it is a library's class of this group. */
    default boolean is(TypeGroup group) {
        return this instanceof ForeignType && group.has(name());
    }
}
