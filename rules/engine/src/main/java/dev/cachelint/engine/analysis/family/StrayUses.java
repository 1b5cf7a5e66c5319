package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.operation.Parsing;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import dev.cachelint.engine.syntax.Body;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Words;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the calls that are handed a family's keys and are none of its operations: a script, a pop, a helper in a jar. */
final class StrayUses {
    /** @param changes whether it is shown to change the entry, and does not merely hide what it does */
    record Use(Value.Call call, boolean changes, String note) {}

    private final Resolver resolver;
    private final Keys keys;
    private final Operations operations;
    private final SourceCalls calls;
    private final Key key;
    private final String prefix;
    private final Set<String> holders = new LinkedHashSet<>();
    /** It lives for one search, and reads only the values themselves. */
    private final Memo<Value, Boolean> nearKey;

    StrayUses(Readers readers, Keys keys, Operations operations, Key key) {
        this.resolver = readers.resolver();
        this.calls = readers.calls();
        this.keys = keys;
        this.operations = operations;
        this.key = key;
        this.nearKey = Revisions.NONE.byIdentity(this::mayHoldKey, false);
        this.prefix = key.parts().stream()
                .filter(Key.Text.class::isInstance)
                .map(part -> ((Key.Text) part).text())
                .filter(text -> !Words.of(text).isEmpty())
                .findFirst()
                .orElse("");
    }

    List<Use> find(List<Operation> members) {
        if (prefix.isEmpty()) {
            return List.of();
        }
        List<Method> builders =
                members.stream().flatMap(this::buildersOf).distinct().toList();
        holders.addAll(constantsOf(members, builders));
        Set<Method> methods = new LinkedHashSet<>();
        Parsing.ahead(holders.stream()
                .flatMap(name -> resolver.program().filesMentioning(name).stream())
                .toList());
        holders.forEach(name -> resolver.program().methodsMentioning(name).forEach(methods::add));
        for (Method builder : builders) {
            holders.add(builder.name());
            operations.callsOf(builder).stream()
                    .filter(this::mayBuildKey)
                    .forEach(call -> methods.add(call.place().method()));
        }
        List<Method> spelling = filesSpelling(prefix, operations, resolver.revisions()).stream()
                .flatMap(file -> resolver.program().codeIn(file).stream())
                .toList();
        spelling.stream().filter(this::spellsPrefix).forEach(methods::add);
        Parsing.bodiesAhead(List.copyOf(methods));
        return Stream.of(
                        methods.stream()
                                .flatMap(method -> resolver.trace(method).calls().stream())
                                .filter(call -> nearKey.of(call))
                                .flatMap(call -> useIn(call).stream()),
                        methods.stream().flatMap(this::referencesToTtl),
                        spelling.stream().flatMap(this::underUnreadKeys))
                .flatMap(uses -> uses)
                .toList();
    }

    /** {@code Keys.BRAND.key(id)} makes another family's key, though its builder is the same. */
    private boolean mayBuildKey(Value.Call call) {
        Key built = keys.of(call);
        return built.hasAlternatives()
                || Stream.of(stem(built).split(" "))
                        .allMatch(word -> word.startsWith("<") || key.family().contains(word));
    }

    /** Static, since an editor keeps the question, and must not keep the whole search with it. */
    private static List<SourceFile> filesSpelling(String prefix, Operations operations, Revisions revisions) {
        return revisions.watch(() -> operations.files().stream()
                .filter(file -> isSpeltIn(prefix, file.vocabulary().literals(file::text)))
                .toList());
    }

    /** The constants that the key's words come through. A separator's stands in half the project. */
    private Set<String> constantsOf(List<Operation> members, List<Method> builders) {
        Set<String> constants = new LinkedHashSet<>();
        members.forEach(member ->
                member.key().names().stream().filter(Words::isConstantLike).forEach(constants::add));
        Stream.concat(
                        members.stream().map(member -> member.command().keyValue()),
                        builders.stream().map(builder -> resolver.trace(builder).result()))
                .flatMap(made -> Values.sources(made).stream())
                .filter(part -> part instanceof Value.Member constant
                        && constants.contains(constant.name())
                        && resolver.core(constant) instanceof Value.Constant text
                        && Words.of(String.valueOf(text.value())).isEmpty())
                .toList()
                .forEach(separator -> constants.remove(Values.nameOf(separator)));
        return constants;
    }

    /** Told by spelling alone, which spares resolving every call that stands near a key. */
    private boolean mayHoldKey(Value value) {
        if (value instanceof Value.Constant constant) {
            return constant.value() instanceof String text && text.contains(name(prefix));
        }
        if (value instanceof Value.Handed each) {
            return each.call() != null && nearKey.of(each.call().receiver());
        }
        return holders.contains(Values.nameOf(value))
                || Values.parts(value).stream().anyMatch(nearKey::of);
    }

    /** A count or a look at the TTL under a key that cannot be read may be of this family, where its file spells the prefix. */
    private Stream<Use> underUnreadKeys(Method method) {
        return operations.in(method).stream()
                .filter(other -> other.effect().heedsExpiry()
                        && other.isOutermost()
                        && !other.key().hasBusinessWord()
                        && !other.key().hasAlternatives())
                .flatMap(other ->
                        other.call() instanceof Value.Call call ? Stream.of(perhapsOnKey(call)) : Stream.empty());
    }

    private static Use perhapsOnKey(Value.Call call) {
        return new Use(call, false, call.name() + " is given a key that may be one of these");
    }

    private boolean spellsPrefix(Method method) {
        Body body = method.declaration().body();
        return body != null && isSpeltIn(prefix, body.span().of(method.file().text()));
    }

    /** The name of a map stands without the separator that its entries' keys are given. */
    private static boolean isSpeltIn(String prefix, String text) {
        return text.contains('"' + prefix) || text.contains('"' + name(prefix) + '"');
    }

    private static String name(String prefix) {
        return prefix.endsWith(":") ? prefix.substring(0, prefix.length() - 1) : prefix;
    }

    /** The methods that made the key's text, such as {@code Keys.userKey(id)}. */
    private Stream<Method> buildersOf(Operation member) {
        return Values.sources(member.command().keyValue()).stream()
                .flatMap(part -> part instanceof Value.Call call
                                && member.key().names().contains(call.name())
                                && Term.KEY.isIn(call.name())
                        ? resolver.callees().targets(call).stream()
                        : Stream.empty());
    }

    private Optional<Use> useIn(Value.Call call) {
        // keys.forEach(values::decrement) hands each key to the method that it names.
        for (Value.Call named : SourceCalls.withReferences(List.of(call))) {
            boolean own = Values.same(named, call);
            List<Value> given = !own
                    ? List.of(call.receiver())
                    : resolver.clients().groups(resolver.receiverType(call)).isEmpty()
                            ? call.arguments()
                            : Values.parts(call);
            if (given.stream().anyMatch(this::holdsKey) && isStray(named)) {
                boolean changes =
                        operations.at(named.place()).stream().anyMatch(made -> made.effect() == Effect.INCREMENT)
                                || SourceCalls.consumes(named)
                                || isScript(named);
                return Optional.of(new Use(
                        named,
                        changes
                                && !Term.REMOVING.isIn(call.place().method().name())
                                && !calls.writesToSource(call.place().method()),
                        takesMember(named, new HashSet<>())
                                ? named.name() + " takes a part away, which the next load would bring back"
                                : "the key is handed to " + named.name() + ", which cannot be followed"));
            }
        }
        return Optional.empty();
    }

    private boolean isScript(Value.Call call) {
        Row row = resolver.clients().row(call);
        return row != null && row.effect() == Effect.SCRIPT;
    }

    /** {@code hdel(key, prize)}, perhaps in a wrapper. What it takes would come back with the next load. */
    private boolean takesMember(Value.Call call, Set<Method> seen) {
        return (Term.MEMBER_REMOVING.has(call.name())
                        && !resolver.clients()
                                .groups(resolver.receiverType(call))
                                .isEmpty()
                        && resolver.clients().row(call) == null)
                || resolver.callees().targets(call).stream()
                        .filter(wrapper -> operations.concern(wrapper.file()) && seen.add(wrapper))
                        .flatMap(wrapper -> resolver.trace(wrapper).calls().stream())
                        .anyMatch(inner -> takesMember(inner, seen));
    }

    private static boolean listsKeys(Effect effect) {
        return effect == Effect.KEYS || effect == Effect.SCAN;
    }

    /** {@code map(redis::getExpire)} in a method that makes the keys. What reaches it is not followed. */
    private Stream<Use> referencesToTtl(Method method) {
        return calls.callsOf(method).stream()
                .filter(call -> call.place().expr() instanceof Expr.MethodRef
                        && resolver.catalogue().rowsNamed(call.name()).stream()
                                .anyMatch(row -> row.effect() == Effect.READ_TTL))
                .map(StrayUses::perhapsOnKey);
    }

    private boolean isStray(Value.Call call) {
        List<Operation> made = operations.at(call.place());
        if (made.isEmpty() && takesMember(call, new HashSet<>())) {
            return !calls.writesToSource(call.place().method());
        }
        if (!made.isEmpty() && !isScript(call) && !listsKeys(made.get(0).effect())) {
            return made.stream()
                    .anyMatch(operation -> operation.effect() == Effect.SCRIPT
                            || (operation.inner() == null
                                    && operation.effect() != Effect.INCREMENT
                                    && SourceCalls.consumes(call))
                            || (SourceCalls.changesInPlace(operation)
                                    && !operation.key().family().equals(key.family())
                                    && holdsKey(operation.command().keyValue())));
        }
        if (isScript(call) || Term.CONSUMING.isIn(call.name())) {
            return !resolver.typeOf(call.receiver()).is(TypeGroup.CONTAINER)
                    || !resolver.clients().groups(resolver.receiverType(call)).isEmpty();
        }
        Row row = resolver.clients().row(call);
        boolean lists = row != null && listsKeys(row.effect());
        return (row == null || lists)
                && !Term.REMOVING.isIn(call.name())
                && resolver.trace(call.place().method()).calls().stream()
                        .noneMatch(other -> Term.REMOVING.isIn(other.name()))
                && !Term.LOCK.isIn(call.name())
                && resolver.callees().targets(call).isEmpty()
                && (lists || calls.leavesProcess(call));
    }

    /** The key itself, or a list, a choice or an object that holds it; not what was read with it. */
    private boolean holdsKey(Value value) {
        return Values.sources(
                                value,
                                part -> isKeyText(part)
                                        || (part instanceof Value.Call call
                                                && operations.at(call.place()).stream()
                                                        .anyMatch(made ->
                                                                made.effect().reads())))
                        .stream()
                        .anyMatch(part -> isKeyText(part) && stem(keys.of(part)).equals(stem(key)))
                || (Values.bare(value) instanceof Value.Handed each
                        && each.call() != null
                        && holdsKey(each.call().receiver()))
                || (Values.bare(value) instanceof Value.Arithmetic sum
                        && Values.bare(sum.left()) instanceof Value.Choice choice
                        && Stream.of(choice.whenTrue(), choice.whenFalse())
                                .anyMatch(arm -> keys.of(arm).pattern().equals(prefix)));
    }

    /** The same for a key, its prefix and a pattern for {@code KEYS}. */
    private static String stem(Key key) {
        return key.family().replace(" *", "");
    }

    private boolean isKeyText(Value value) {
        return (value instanceof Value.Arithmetic
                        || value instanceof Value.Constant
                        || value instanceof Value.Member
                        || (value instanceof Value.Call call && call.arguments().size() > 0))
                && nearKey.of(value)
                && resolver.kindOf(value) == Role.Kind.TEXT
                && keys.of(value).pattern().contains(name(prefix));
    }
}
