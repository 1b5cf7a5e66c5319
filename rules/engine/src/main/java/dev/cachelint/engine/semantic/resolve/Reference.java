package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;

/** What a name turned out to mean. */
public sealed interface Reference {
    record ToField(Field field) implements Reference {}

    record ToEnumConstant(Method creation) implements Reference {}

    record ToType(Type type) implements Reference {}

    /** A field of a class without source, or a package. */
    record Foreign(Type owner) implements Reference {}
}
