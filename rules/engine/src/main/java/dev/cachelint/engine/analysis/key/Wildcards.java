package dev.cachelint.engine.analysis.key;

import dev.cachelint.engine.analysis.key.Key.Kind;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Beans;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Reference;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Set;

/** Says what kind of thing fills a wildcard in a key. */
final class Wildcards {
    private static final Set<String> DATE_TYPES =
            Set.of("LocalDate", "LocalDateTime", "YearMonth", "Date", "Instant", "Calendar", "DateUtil", "DateUtils");
    private static final Set<String> DATE_NAMES =
            Set.of("today", "date", "day", "month", "hour", "minute", "now", "yesterday", "timestamp");
    private static final Set<String> CLOCKS = Set.of("currentTimeMillis", "now", "today", "nanoTime");
    private static final Set<String> KEY_WORDS =
            Set.of("key", "keys", "prefix", "suffix", "k", "namespace", "cache", "lock", "args", "params");
    private static final Set<String> PREFIX_WORDS = Set.of("prefix", "suffix", "namespace");
    private static final Set<String> PLAIN_RECEIVERS = Set.of(
            "String",
            "Objects",
            "Arrays",
            "Long",
            "Integer",
            "StringUtils",
            "StrUtil",
            "DigestUtils",
            "DigestUtil",
            "SecureUtil",
            "Math");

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

    Key unreadable(Value value) {
        return single(new Key.Wildcard(resolver.fingerprint(value), Kind.UNREADABLE, "", false, value));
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
        if ((value instanceof Value.Setting setting
                        && (!setting.perObject() || Words.hasAny(setting.name(), PREFIX_WORDS)))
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
                            && (CLOCKS.contains(call.name()) || DATE_TYPES.contains(Values.nameOf(call.receiver()))))
                    || (source instanceof Value.Creation made && made.type().isForeign(DATE_TYPES))) {
                return Kind.DATE;
            }
        }
        if (isId(name) || isId(Values.nameOf(value))) {
            return Kind.ID;
        }
        Type type = resolver.typeOf(label);
        if (type.isForeign(DATE_TYPES) || DATE_NAMES.contains(Words.last(name))) {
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
                ? resolver.budget().spend(() -> Values.contains(result, this::hashesText), false)
                : call.name().equals("hashCode") && !isId(Values.nameOf(call.receiver()));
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
                && !call.name().equals("getKey")) {
            return true;
        }
        if (call.arguments().isEmpty()
                || resolver.callees().declared(call) != null
                || resolver.receiverType(call).isForeign(PLAIN_RECEIVERS)) {
            return false;
        }
        return !call.looksLikeInstanceCall() || resolver.core(call.receiver()) instanceof Value.Setting;
    }

    /** A lock's own id is its whole name, and no row's id. */
    private static boolean isId(String name) {
        List<String> words = Words.of(name);
        return Words.last(name).equals("id") && (words.size() == 1 || !Key.isGeneric(words.get(words.size() - 2)));
    }

    /** A parameter that is, or gives, a key or a prefix. An id or a user's name adds nothing worth following. */
    private boolean isOpen(Value value) {
        Value root = Values.bare(value);
        boolean part = false;
        while (root instanceof Value.Call || root instanceof Value.Member || root instanceof Value.Element) {
            part |= Words.hasAny(Values.nameOf(root), KEY_WORDS);
            root = Values.bare(Values.parts(root).get(0));
        }
        if (!(root instanceof Value.Parameter parameter)) {
            return false;
        }
        return part
                || Words.hasAny(parameter.name(), KEY_WORDS)
                || parameter.name().equals("name")
                || (resolver.kindOf(parameter) == Role.Kind.OBJECT && Values.same(root, Values.bare(value)));
    }
}
