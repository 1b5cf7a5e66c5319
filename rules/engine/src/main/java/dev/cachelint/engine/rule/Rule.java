package dev.cachelint.engine.rule;

import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.source.SourceFile;

/** Looks at one class, method or field at a time. */
public interface Rule {
    /** Whether to read a file that has nothing to do with a client. */
    default boolean startsFrom(SourceFile file) {
        return false;
    }

    default void check(SourceType type, Findings findings) {}

    default void check(Method method, Findings findings) {}

    default void check(Field field, Findings findings) {}
}
