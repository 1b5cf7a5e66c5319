package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.analysis.key.Key.Kind;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Beans;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Reference;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Words;
import java.util.List;

/** Says what kind of thing fills a wildcard in a key. */
final class Wildcards {

    private final Resolver resolver;

    Wildcards(Resolver resolver) {
        this.resolver = resolver;
    }

    /** Whether a call is a wildcard whatever its source says, which spares parsing an entity for {@code getId()}. */
    boolean isEvident(Value.Call call) {
        return (call.arguments().isEmpty() && isId(call.name())) || Generators.generates(call);
    }

    Key of(Value value, Value label) {
        String name = Values.nameOf(label).isEmpty() ? Values.nameOf(value) : Values.nameOf(label);
        Kind kind = kind(value, label, name);
        return single(new Key.Wildcard(
                resolver.fingerprint(value), kind, name, kind != Kind.CONSTANT && isOpen(value), value));
    }

    /** Stands for one key or the other. */
    Key either(Value choice, Value label, Key one, Key other) {
        Kind kind = !one.varies() && !other.varies()
                ? Kind.CONSTANT
                : one.has(Kind.DATE) && other.has(Kind.DATE)
                        ? Kind.DATE
                        : !one.isReadable() || !other.isReadable() ? Kind.UNREADABLE : Kind.VARIABLE;
        return single(new Key.Wildcard(
                resolver.fingerprint(choice), kind, Values.nameOf(label), one.isOpen() || other.isOpen(), choice));
    }

    private static Key single(Key.Wildcard wildcard) {
        return new Key(List.of(wildcard), List.of());
    }

    private Kind kind(Value value, Value label, String name) {
        if ((value instanceof Value.Setting setting && (!setting.perObject() || Term.PREFIX.isIn(setting.name())))
                || isForeignConstant(value)) {
            return Kind.CONSTANT;
        }
        for (Value source : Values.sources(
                value,
                part -> part instanceof Value.Call call
                        && call.name().startsWith("get")
                        && call.looksLikeInstanceCall())) {
            if (source instanceof Value.Call call && Generators.generates(call)) {
                return Kind.GENERATED;
            }
            if ((source instanceof Value.Call call
                            && (Term.NOW.has(call.name())
                                    || TypeGroup.DATE.has(Values.nameOf(call.receiver()))
                                    || resolver.library(call).meaning().readsClock()))
                    || (source instanceof Value.Creation made && made.type().is(TypeGroup.DATE))) {
                return Kind.DATE;
            }
        }
        if (isId(name) || isId(Values.nameOf(value))) {
            return Kind.ID;
        }
        Type type = resolver.typeOf(label);
        if (type.is(TypeGroup.DATE) || Term.DATE.ends(name)) {
            return Kind.DATE;
        }
        if (resolver.kindOf(label) == Role.Kind.NUMBER) {
            // The hash of a text may stand for business words.
            return Values.contains(value, this::hashesText) ? Kind.VARIABLE : Kind.ID;
        }
        return value instanceof Value.Call call && isBuiltElsewhere(call) ? Kind.UNREADABLE : Kind.VARIABLE;
    }

    private boolean hashesText(Value value) {
        if (!(value instanceof Value.Call call)) {
            return false;
        }
        Value result = call.access() == Value.Access.IMPLICIT ? resolver.expand(call) : null;
        return result != null
                ? resolver.limits().step(() -> Values.contains(result, this::hashesText))
                : call.meaningByName() == Meaning.HASH && !isId(Values.nameOf(call.receiver()));
    }

    /** A constant of a jar, or a getter of one such as {@code Keys.USER.getPrefix()}, or a configured prefix. */
    private boolean isForeignConstant(Value value) {
        if (value instanceof Value.Call call
                && call.arguments().isEmpty()
                && !Generators.generates(call)
                && resolver.expand(call) == null) {
            return Beans.holdsSettings(resolver.receiverType(call)) || isForeignConstant(Values.bare(call.receiver()));
        }
        return value instanceof Value.Member member
                && resolver.reference(member) instanceof Reference.Foreign
                && (Words.isConstantLike(member.name()) || Words.isTypeLike(Values.nameOf(member.owner())));
    }

    private boolean isBuiltElsewhere(Value.Call call) {
        // An object that carries a finished key, as in request.getCacheKey().
        if (call.arguments().isEmpty()
                && call.name().startsWith("get")
                && Words.last(call.name()).equals("key")
                && call.meaningByName() != Meaning.ENTRY_KEY) {
            return true;
        }
        if (call.arguments().isEmpty()
                || resolver.callees().declared(call) != null
                || resolver.receiverType(call).is(TypeGroup.PLAIN_TEXT_HELPER)) {
            return false;
        }
        return !call.looksLikeInstanceCall() || resolver.core(call.receiver()) instanceof Value.Setting;
    }

    /** A lock's own id is its whole name, and no row's id. */
    private static boolean isId(String name) {
        List<String> words = Words.of(name);
        return Term.ID.ends(name) && (words.size() == 1 || !Term.GENERIC_LOCK.has(words.get(words.size() - 2)));
    }

    /** A parameter that is, or gives, a key or a prefix. An id or a user's name adds nothing worth following. */
    private boolean isOpen(Value value) {
        Value root = Values.bare(value);
        while (root instanceof Value.Call || root instanceof Value.Member || root instanceof Value.Element) {
            root = Values.bare(Values.parts(root).get(0));
        }
        return root instanceof Value.Parameter parameter
                && !isId(resolver.typeOf(parameter).simpleName())
                && (Term.KEY_PART.isIn(parameter.name())
                        || parameter.name().equals("name")
                        || mayHoldWords(resolver.typeOf(parameter)));
    }

    /** A caller may pass a constant or a list of parts. The text of a {@code TenantId} or an entity is data. */
    private static boolean mayHoldWords(Type type) {
        return Term.KEY.ends(type.simpleName())
                || type.name().endsWith("[]")
                || type.is(TypeGroup.CONTAINER)
                || (type instanceof SourceType source && source.is(TypeDecl.Kind.ENUM));
    }
}
