package dev.cachelint.engine.resolve;

import dev.cachelint.engine.program.Field;
import dev.cachelint.engine.program.Method;
import dev.cachelint.engine.program.Type;

/** What a name turned out to mean. */
public sealed interface Reference {
    record ToField(Field field) implements Reference {}

    record ToEnumConstant(Method creation) implements Reference {}

    record ToType(Type type) implements Reference {}

    /** A field of a class without source, or a package. */
    record Foreign(Type owner) implements Reference {}
}
