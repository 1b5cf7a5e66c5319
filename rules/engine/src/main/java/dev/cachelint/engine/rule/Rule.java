package dev.cachelint.engine.rule;

import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;

/** Looks at one method at a time. */
public interface Rule {
    void check(Method method, Findings findings);

    default void check(Field field, Findings findings) {}
}
