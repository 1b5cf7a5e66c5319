package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.DataFile;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Words;
import org.jspecify.annotations.Nullable;

/** Tells configuration and a container's objects from data. */
public final class Beans {
    private Beans() {}

    /** Whether a container makes the one object of this class. */
    public static boolean isBean(SourceType type) {
        return TypeGroup.COMPONENT.isOn(type.declaration().modifiers()) || holdsSettings(type);
    }

    public static boolean holdsSettings(Type type) {
        if (type instanceof SourceType source) {
            return Term.SETTINGS.ends(type.simpleName()) || isBound(source) || isBound(source.outer());
        }
        return DataFile.words(type.name().replace('.', ' ')).stream()
                .anyMatch(name -> Words.isTypeLike(name) && Term.SETTINGS.ends(name));
    }

    private static boolean isBound(@Nullable SourceType type) {
        return type != null && TypeGroup.BOUND_SETTINGS.isOn(type.declaration().modifiers());
    }

    /** An id, a row or a message, or a holder of them: nothing in it is a caller's constant. */
    public static boolean isData(Type type) {
        if (!(type instanceof SourceType source)) {
            return ((ForeignType) type).arguments().stream().anyMatch(Beans::isData);
        }
        if (Term.KEY_HOLDER.isIn(type.simpleName()) || Term.SETTINGS.ends(type.simpleName())) {
            return false;
        }
        return Term.ID.ends(type.simpleName())
                || (!source.is(TypeDecl.Kind.ENUM)
                        && !holdsSettings(type)
                        && (TypeGroup.SETTERS.isOn(source.declaration().modifiers())
                                || source.code().stream()
                                        .anyMatch(method ->
                                                Words.first(method.name()).equals("set"))));
    }
}
