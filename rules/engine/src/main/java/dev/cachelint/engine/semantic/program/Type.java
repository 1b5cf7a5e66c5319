package dev.cachelint.engine.semantic.program;

import dev.cachelint.engine.knowledge.TypeGroup;
import java.util.Set;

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

    default boolean isForeign(Set<String> simpleNames) {
        return this instanceof ForeignType && simpleNames.contains(simpleName());
    }

    default boolean isForeign(String simpleName) {
        return this instanceof ForeignType && simpleName().equals(simpleName);
    }
}
