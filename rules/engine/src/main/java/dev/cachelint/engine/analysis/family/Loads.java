package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells where a stored value came from. */
final class Loads {

    private final Resolver resolver;

    /** The calls that only read the cache, through wrappers too. */
    private final Set<Place> cacheReads = new HashSet<>();

    Loads(Resolver resolver, Operations operations) {
        this.resolver = resolver;
        List<Operation> all = operations.all();
        all.stream().filter(operation -> operation.effect().reads()).forEach(read -> cacheReads.add(read.place()));
        all.stream()
                .filter(operation -> operation.effect().writes())
                .forEach(write -> cacheReads.remove(write.place()));
    }

    /** Whether the call only puts its argument in another form. */
    static boolean converts(Value.Call call) {
        String receiver = Values.nameOf(call.receiver());
        boolean named = Term.CONVERTING.isIn(call.name())
                && !Term.QUERYING.has(Words.of(call.name()).get(0));
        return Term.CONVERSION.has(call.name())
                || named
                || Term.CONVERSION.has(receiver)
                || (!(Values.bare(call.receiver()) instanceof Value.Call)
                        && call.receiver() instanceof Value.Member
                        && Term.CONVERTING.isIn(receiver));
    }

    /** What was given to the serializer, as the code that gave it calls it. */
    static Value unconverted(Value value) {
        if (Values.bare(value) instanceof Value.Call call && converts(call)) {
            return unconverted(
                    call.arguments().isEmpty()
                                    || (Words.last(call.name()).equals("bytes") && call.meaningByName() == Meaning.SAME)
                            ? call.receiver()
                            : call.argument(0));
        }
        return value instanceof Value.Named named && named.value() instanceof Value.Named given
                ? unconverted(given)
                : value;
    }

    /** Whether the call asks someone else for data: a bean, a helper or a loader function. */
    boolean isLoad(Value.Call call) {
        List<String> words = Words.of(call.name());
        if (words.isEmpty()
                || Term.CHANGING.has(words.get(0))
                || converts(call)
                || Generators.generates(call)
                || (call.access() == Value.Access.IMPLICIT && (isMarker(call) || reworksEntry(call)))
                || cacheReads.contains(call.place())
                || words.contains("redis")
                || (Term.LOCAL_WORK.has(words.get(words.size() - 1)) && !words.contains("by"))) {
            return false;
        }
        Value receiver = Values.bare(call.receiver());
        if (call.access() != Value.Access.EXPLICIT || Term.QUERYING.has(words.get(0))) {
            return resolver.clients().row(call) == null;
        }
        if (receiver instanceof Value.Member member) {
            boolean type = Character.isUpperCase(member.name().charAt(0));
            return type
                    ? Term.REQUESTING.has(words.get(0)) && !call.arguments().isEmpty()
                    : !Term.LOCAL_WORK.isIn(member.name())
                            && resolver.clients()
                                    .groups(resolver.typeOf(member))
                                    .isEmpty();
        }
        boolean function = receiver instanceof Value.Parameter || receiver instanceof Value.Closure;
        return (function
                        && Term.INVOKING.has(words.get(0))
                        && (words.size() == 1 || !words.get(0).equals("get"))
                        && !resolver.typeOf(call.receiver()).is(TypeGroup.CONTAINER))
                || Term.STORE.isIn(Values.nameOf(call.receiver()));
    }

    /** Whether the call is plainly a query, which needs no miss before it to be taken for a load. */
    boolean isQuery(Value.Call call) {
        List<String> words = Words.of(call.name());
        return isLoad(call)
                && (Term.QUERYING.has(words.get(0))
                        || (words.get(0).equals("get")
                                && (words.contains("by") || Term.STORE.isIn(Values.nameOf(call.receiver())))));
    }

    /** The loads that the value is made from. */
    List<Value.Call> in(Value value) {
        List<Value.Call> loads = new ArrayList<>();
        // How many rows there were records that work was done, and is not the rows.
        for (Value source : Values.sources(
                value,
                part -> part instanceof Value.Call call
                        && (call.meaningByName() == Meaning.SIZE || cacheReads.contains(call.place())))) {
            if (source instanceof Value.Call call && isLoad(call)) {
                loads.add(call);
            }
        }
        return loads;
    }

    /** Whether the value is what a query gave, or one row of it, and not something worked out from that. */
    boolean isRows(Value value) {
        Value at = Values.bare(unconverted(value));
        while (at instanceof Value.Element || (at instanceof Value.Call call && !isQuery(call))) {
            at = Values.bare(Values.parts(at).get(0));
        }
        return at instanceof Value.Call;
    }

    /** Whether the value is, or holds, a code or an id that was just made up. */
    boolean isGenerated(Value value) {
        for (Value source : Values.sources(
                value, part -> part instanceof Value.Call call && !Generators.generates(call) && isQuery(call))) {
            if (source instanceof Value.Call call && (Generators.generates(call) || makesCode(call))) {
                return true;
            }
        }
        return false;
    }

    /** A helper that only calculates with what was read from the cache. */
    private boolean reworksEntry(Value.Call call) {
        Value result =
                Values.contains(call, part -> part instanceof Value.Call read && cacheReads.contains(read.place()))
                        ? plainResult(call)
                        : null;
        return result != null && resolver.limits().step(() -> in(result).isEmpty());
    }

    /** A helper, under any name, that returns a fresh code. */
    private boolean makesCode(Value.Call call) {
        Value result = plainResult(call);
        return result != null && resolver.limits().step(() -> isGenerated(result));
    }

    /** What a helper of the same class returns, if it is no query and gives a mere text or number. */
    private @Nullable Value plainResult(Value.Call call) {
        return call.access() == Value.Access.IMPLICIT
                        && !Term.QUERYING.isIn(call.name())
                        && Set.of(Role.Kind.TEXT, Role.Kind.NUMBER).contains(resolver.kindOf(call))
                ? resolver.expand(call)
                : null;
    }

    /** A constant or the time: all that it says is that the key is there. */
    boolean isMarker(Value value) {
        Value core = Values.bare(unconverted(value));
        Value result = core instanceof Value.Call helper && helper.arguments().isEmpty() ? plainResult(helper) : null;
        if (result != null) {
            return resolver.limits().step(() -> isMarker(result));
        }
        if (core instanceof Value.Arithmetic sum) {
            return isMarker(sum.left()) && isMarker(sum.right());
        }
        return core instanceof Value.Constant
                || (core instanceof Value.Member member && Words.isConstantLike(member.name()))
                || resolver.library(core).meaning().readsClock();
    }
}
