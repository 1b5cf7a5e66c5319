package dev.cachelint.scanner.syntax;

import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.IntersectionType;
import com.github.javaparser.ast.type.Type;
import com.github.javaparser.ast.type.UnionType;
import com.github.javaparser.ast.type.WildcardType;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import java.util.Set;

/** Lowers types. */
final class Types {
    static final TypeRef VOID = new TypeRef("void", List.of());

    private static final TypeRef OBJECT = new TypeRef("Object", List.of());
    private static final Set<String> INFERRED = Set.of("var", "val", "lombok.var", "lombok.val");

    private Types() {}

    static TypeRef lower(Type type) {
        if (type instanceof ClassOrInterfaceType named) {
            String name = named.getNameWithScope();
            return INFERRED.contains(name)
                    ? TypeRef.INFERRED
                    : new TypeRef(
                            name,
                            named.getTypeArguments()
                                    .map(arguments -> Lists.map(arguments, Types::lower))
                                    .orElse(List.of()));
        }
        if (type instanceof ArrayType array) {
            return arrayOf(lower(array.getComponentType()));
        }
        if (type instanceof WildcardType wildcard) {
            return wildcard.getExtendedType().map(Types::lower).orElse(OBJECT);
        }
        if (type instanceof UnionType union) {
            return lower(union.getElements().get(0));
        }
        if (type instanceof IntersectionType intersection) {
            return lower(intersection.getElements().get(0));
        }
        return type.isUnknownType() || type.isVarType() ? TypeRef.INFERRED : new TypeRef(type.asString(), List.of());
    }

    static TypeRef arrayOf(TypeRef element) {
        return new TypeRef(element.name() + "[]", element.arguments());
    }
}
