package dev.cachelint.engine.semantic.program;

import java.util.Set;

/** Names that need no import. */
public final class JavaLang {
    private static final Set<String> NAMES = Set.of(
            "void",
            "boolean",
            "char",
            "byte",
            "short",
            "int",
            "long",
            "float",
            "double",
            "Boolean",
            "Character",
            "Byte",
            "Short",
            "Integer",
            "Long",
            "Float",
            "Double",
            "Number",
            "Object",
            "String",
            "StringBuilder",
            "StringBuffer",
            "CharSequence",
            "Class",
            "Math",
            "System",
            "Thread",
            "Runnable",
            "Iterable",
            "Void",
            "Exception",
            "RuntimeException",
            "InterruptedException",
            "Throwable");

    private JavaLang() {}

    public static boolean declares(String name) {
        return NAMES.contains(name);
    }
}
