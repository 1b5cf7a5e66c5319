package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.ForeignType;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Words;
import org.jspecify.annotations.Nullable;

/** Resolves names of fields and types. */
final class References {
    private static final Reference UNRESOLVED = new Reference.Foreign(ForeignType.UNKNOWN);

    private final Resolver resolver;
    private final Memo<Value.Member, Reference> known;

    References(Resolver resolver) {
        this.resolver = resolver;
        this.known = resolver.revisions().byIdentity(this::find, null);
    }

    Reference of(Value.Member member) {
        return known.of(member);
    }

    private Reference find(Value.Member member) {
        return member.access() == Value.Access.EXPLICIT
                ? selected(member)
                : alone(member.name(), member.place().method().owner());
    }

    private Reference alone(String name, SourceType scope) {
        // Asking for a type first spares parsing every superclass in search of a field.
        Type type = Words.isTypeLike(name) ? scope.visibleType(name).orElse(null) : null;
        if (type != null || TypeGroup.IMPLICIT.has(name)) {
            return new Reference.ToType(type != null ? type : new ForeignType(name));
        }
        for (SourceType at = scope; at != null; at = at.outer()) {
            Reference found = memberOf(at, name);
            if (found != null) {
                return found;
            }
        }
        Reference imported = UNRESOLVED;
        for (Type owner : resolver.program().names().staticImports(name, scope.file())) {
            Reference found = memberOf(owner, name);
            if (found != null) {
                return found;
            }
            imported = owner instanceof ForeignType && imported.equals(UNRESOLVED)
                    ? new Reference.Foreign(owner)
                    : imported;
        }
        type = Character.isUpperCase(name.charAt(0)) ? scope.visibleType(name).orElse(null) : null;
        return type != null || Words.isTypeLike(name)
                ? new Reference.ToType(type != null ? type : new ForeignType(name))
                : imported;
    }

    private Reference selected(Value.Member member) {
        String name = member.name();
        Type owner = resolver.typeOf(member.owner());
        if (owner.equals(ForeignType.UNKNOWN)) {
            String path = path(member);
            Type type = path != null && Words.isTypeLike(name)
                    ? member.place().method().owner().visibleType(path).orElse(null)
                    : null;
            return type == null ? UNRESOLVED : new Reference.ToType(type);
        }
        Reference found = memberOf(owner, name);
        if (found != null) {
            return found;
        }
        Type nested = owner instanceof SourceType || Words.isTypeLike(name)
                ? resolver.program().names().member(owner, name)
                : null;
        return nested == null ? new Reference.Foreign(owner) : new Reference.ToType(nested);
    }

    private @Nullable Reference memberOf(Type owner, String name) {
        if (owner instanceof SourceType source) {
            Method constant = source.constant(name);
            if (constant != null) {
                return new Reference.ToEnumConstant(constant);
            }
            Field field = source.field(name);
            if (field != null) {
                return new Reference.ToField(field);
            }
        }
        for (Type ancestor : resolver.program().lineageFor(owner, name)) {
            if (ancestor instanceof ForeignType
                    && resolver.program()
                            .library()
                            .fieldType(ancestor.name(), name)
                            .isPresent()) {
                return new Reference.Foreign(ancestor);
            }
        }
        return null;
    }

    private static @Nullable String path(Value value) {
        if (!(value instanceof Value.Member member)) {
            return null;
        }
        if (member.access() != Value.Access.EXPLICIT) {
            return member.name();
        }
        String qualifier = path(member.owner());
        return qualifier == null ? null : qualifier + "." + member.name();
    }
}
