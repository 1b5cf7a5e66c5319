package dev.cachelint.engine.syntax;

import java.util.List;

/** One source file. The default package is the empty string. */
public record Unit(String packageName, List<Import> imports, List<TypeDecl> types) {
    public static final Unit EMPTY = new Unit("", List.of(), List.of());

    /** The name has no trailing {@code .*}; the span includes the semicolon. Module imports are left out. */
    public record Import(String name, boolean isStatic, boolean wildcard, Span span) {}
}
