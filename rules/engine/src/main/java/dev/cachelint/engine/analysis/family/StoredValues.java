package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.resolve.Generators;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Tells what a stored value is, and where it came from. */
final class StoredValues {
    private final Resolver resolver;
    private final SourceCalls calls;
    private final Memo<Value, Boolean> generated;

    StoredValues(Resolver resolver, SourceCalls calls) {
        this.resolver = resolver;
        this.calls = calls;
        this.generated = resolver.memo(this::findGenerated, false);
    }

    Resolver resolver() {
        return resolver;
    }

    SourceCalls calls() {
        return calls;
    }

    /** What was given to the serializer, as the code that gave it calls it. */
    static Value unconverted(Value value) {
        if (Values.bare(value) instanceof Value.Call call && SourceCalls.converts(call)) {
            boolean ofReceiver = call.arguments().isEmpty()
                    || (call.meaningByName() == Meaning.SAME && Term.QUERYING.starts(call.name()));
            return unconverted(ofReceiver ? call.receiver() : call.argument(0));
        }
        return value instanceof Value.Named named && named.value() instanceof Value.Named given
                ? unconverted(given)
                : value;
    }

    /** The loads that the value is made from. How many rows there were records that work was done, and is not the rows. */
    List<Value.Call> loadsIn(Value value) {
        return Values.sources(value, part -> part instanceof Value.Call call && call.meaningByName() == Meaning.SIZE)
                .stream()
                .filter(source -> source instanceof Value.Call call && calls.isLoad(call))
                .map(Value.Call.class::cast)
                .toList();
    }

    /** The query whose result, or one row of it, the value is; none for something worked out from that. */
    Optional<Value.Call> rowsOf(Value value) {
        Value at = Values.bare(unconverted(value));
        while (at instanceof Value.Element || (at instanceof Value.Call call && !calls.isQuery(call))) {
            at = Values.bare(Values.parts(at).get(0));
        }
        return at instanceof Value.Call query ? Optional.of(query) : Optional.empty();
    }

    /** What it is made from, but for what is only asked of a query. */
    private List<Value> ingredients(Value value) {
        return Values.sources(
                value, part -> part instanceof Value.Call call && !Generators.generates(call) && calls.isQuery(call));
    }

    boolean isMadeFrom(Value value, Predicate<Value.Call> wanted) {
        return ingredients(value).stream().anyMatch(part -> part instanceof Value.Call call && wanted.test(call));
    }

    /** Whether the value is, or holds, a code or an id that was just made up, perhaps by a helper under any name. */
    boolean isGenerated(Value value) {
        return generated.of(value);
    }

    private boolean findGenerated(Value value) {
        // A helper's own result tells, whatever it is given, so each is read once however many ways lead to it.
        return isMadeFrom(
                value,
                call -> Generators.generates(call)
                        || (isPlainHelper(call)
                                && resolver.callees().targets(call).stream()
                                        .anyMatch(helper -> isGenerated(
                                                resolver.trace(helper).result()))));
    }

    /** A helper of the same class that is no query, and gives a mere text or number. */
    private boolean isPlainHelper(Value.Call call) {
        return call.access() == Value.Access.IMPLICIT
                && !calls.isQuery(call)
                && Set.of(Role.Kind.TEXT, Role.Kind.NUMBER).contains(resolver.kindOf(call));
    }

    /** A constant or the time: all that it says is that the key is there. */
    boolean isMarker(Value value) {
        Value core = Values.bare(unconverted(value));
        Value result = core instanceof Value.Call helper && helper.arguments().isEmpty() && isPlainHelper(helper)
                ? resolver.expand(helper)
                : null;
        if (result != null) {
            return resolver.limits().step(() -> isMarker(result));
        }
        if (core instanceof Value.Arithmetic sum) {
            return resolver.limits().step(() -> isMarker(sum.left()) && isMarker(sum.right()));
        }
        return core instanceof Value.Constant
                || (core instanceof Value.Member member && Words.isConstantLike(member.name()))
                || resolver.library(core).meaning().readsClock();
    }

    /** A marker, {@code new Cart()} or {@code emptyList()}. */
    boolean isBlank(Value value) {
        Value core = Values.bare(unconverted(value));
        return isMarker(value)
                || core instanceof Value.Creation
                || (core instanceof Value.Call call
                        && call.arguments().isEmpty()
                        && Term.EMPTY_MAKING.starts(call.name()));
    }

    /** A flag such as "1" or "true", and no text that stands for some data or for a missing row. */
    boolean isFlag(Value value) {
        return isMarker(value)
                && Values.names(value).stream().noneMatch(Term.ABSENT::isIn)
                && !(resolver.core(value) instanceof Value.Constant constant
                        && constant.value() instanceof String text
                        && !Words.of(text).stream().allMatch(Term.FLAG::has));
    }

    /** Whether a setter puts into the value something that the caller passed and the key does not hold. */
    boolean isEditedWithInput(Operation write) {
        return ingredients(write.stored()).stream()
                .anyMatch(part -> part instanceof Value.Changed changed
                        && changed.latest() instanceof Value.Call edit
                        && rowsOf(changed).isPresent()
                        && takesInputBesideKey(edit, write));
    }

    static boolean takesInputBesideKey(Value.Call call, Operation write) {
        List<Value> inKey = Values.sources(write.command().keyValue());
        return !Values.uses(write.command().keyValue(), call.place())
                && call.arguments().stream()
                        .map(Values::bare)
                        .anyMatch(given -> given instanceof Value.Parameter input
                                && inKey.stream()
                                        .noneMatch(part -> part instanceof Value.Parameter own && own.equals(input)));
    }
}
