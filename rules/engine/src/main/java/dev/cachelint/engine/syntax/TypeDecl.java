package dev.cachelint.engine.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class of any kind. The span starts at the first annotation or modifier.
 *
 * @param name empty for an anonymous class, whose span is that of the {@code new} or the enum constant
 * @param supertypes what it extends, then what it implements; empty for an anonymous class
 * @param fields in source order; a record's components come first, as private and final
 * @param methods with constructors and initializer blocks, in source order
 */
public record TypeDecl(
        Kind kind,
        String name,
        Modifiers modifiers,
        List<TypeRef> supertypes,
        List<EnumConstant> constants,
        List<Variable> fields,
        List<MethodDecl> methods,
        List<TypeDecl> types,
        Span span) {
    public boolean declares(String method) {
        return methods.stream().anyMatch(declared -> declared.name().equals(method));
    }

    public enum Kind {
        CLASS,
        INTERFACE,
        ENUM,
        RECORD,
        ANNOTATION
    }

    public record EnumConstant(
            String name, List<Expr> arguments, @Nullable TypeDecl body, Span span) {}
}
