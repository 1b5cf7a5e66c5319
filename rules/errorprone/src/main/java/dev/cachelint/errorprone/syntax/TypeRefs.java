package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IntersectionTypeTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnionTypeTree;
import com.sun.source.tree.WildcardTree;
import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers types. */
final class TypeRefs {
    static final TypeRef VOID = named("void");

    private TypeRefs() {}

    /** javac gives no tree for a type that is left to inference. */
    static TypeRef lower(@Nullable Tree tree) {
        if (tree == null) {
            return TypeRef.INFERRED;
        }
        return switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT -> {
                String name = dotted(tree);
                yield name.equals("val") || name.equals("lombok.val") || name.equals("lombok.var")
                        ? TypeRef.INFERRED
                        : named(name);
            }
            case PARAMETERIZED_TYPE ->
                new TypeRef(dotted(tree), all(((ParameterizedTypeTree) tree).getTypeArguments()));
            case ARRAY_TYPE -> {
                TypeRef element = lower(((ArrayTypeTree) tree).getType());
                yield new TypeRef(element.name() + "[]", element.arguments());
            }
            case ANNOTATED_TYPE -> lower(((AnnotatedTypeTree) tree).getUnderlyingType());
            case EXTENDS_WILDCARD -> lower(((WildcardTree) tree).getBound());
            case SUPER_WILDCARD, UNBOUNDED_WILDCARD -> named("Object");
            case UNION_TYPE ->
                lower(((UnionTypeTree) tree).getTypeAlternatives().get(0));
            case INTERSECTION_TYPE ->
                lower(((IntersectionTypeTree) tree).getBounds().get(0));
            default -> named(tree.toString());
        };
    }

    static List<TypeRef> all(List<? extends Tree> trees) {
        return trees.stream().map(TypeRefs::lower).toList();
    }

    /** A qualified name, without type arguments and annotations. */
    static String dotted(Tree tree) {
        Tree name = bare(tree);
        return name instanceof MemberSelectTree select
                ? dotted(select.getExpression()) + "." + select.getIdentifier()
                : ((IdentifierTree) name).getName().toString();
    }

    /** A type without its own arguments and annotations. */
    static Tree bare(Tree tree) {
        if (tree instanceof ParameterizedTypeTree generic) {
            return bare(generic.getType());
        }
        return tree instanceof AnnotatedTypeTree annotated ? bare(annotated.getUnderlyingType()) : tree;
    }

    private static TypeRef named(String name) {
        return new TypeRef(name, List.of());
    }
}
