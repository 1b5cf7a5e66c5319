package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Relates the operations of one method: which run in a transaction, and which write an expire follows. */
final class Sequence {
    /** How far back an expire looks among the operations on its key. */
    private static final int MAX_LOOKBACK = 16;

    private final Resolver resolver;
    private final Keys keys;
    private final Map<List<Object>, List<Operation>> byKey = new HashMap<>();
    private final List<Operation> batches = new ArrayList<>();

    private Sequence(Resolver resolver, Keys keys) {
        this.resolver = resolver;
        this.keys = keys;
    }

    static void relate(List<Operation> operations, Resolver resolver, Keys keys) {
        Sequence sequence = new Sequence(resolver, keys);
        boolean transaction = false;
        for (Operation operation : operations) {
            Effect effect = operation.effect();
            transaction = effect == Effect.MULTI || (transaction && effect != Effect.EXEC);
            if (transaction || sequence.isOnTransaction(operation)) {
                operation.runsInTransaction();
            }
            if (effect == Effect.EXPIRE && operation.anyWrite() == null) {
                sequence.findWrite(operation);
            }
            if (operation.command().row().indexOf(Role.ENTRIES) >= 0) {
                sequence.batches.add(operation);
            }
            if (effect.writes() || effect == Effect.EXPIRE || effect == Effect.DELETE) {
                sequence.byKey
                        .computeIfAbsent(operation.key().identity(), absent -> new ArrayList<>())
                        .add(operation);
            }
        }
    }

    private boolean isOnTransaction(Operation operation) {
        return operation.call() instanceof Value.Call call
                && (resolver.clients().groups(resolver.receiverType(call)).contains(Catalogue.TRANSACTION)
                        // Redisson's objects have the same types in a transaction as outside one.
                        || isObjectOfTransaction(operation.command().keyValue()));
    }

    private boolean isObjectOfTransaction(Value client) {
        return Values.bare(client) instanceof Value.Call call
                && (call.access() == Value.Access.IMPLICIT ? resolver.core(call) : call) instanceof Value.Call getter
                && getter.name().startsWith("get")
                && resolver.receiverType(getter).isForeign("RTransaction");
    }

    private void findWrite(Operation expire) {
        List<Operation> earlier = byKey.getOrDefault(expire.key().identity(), List.of());
        List<Operation> reaching =
                new ArrayList<>(earlier.subList(Math.max(0, earlier.size() - MAX_LOOKBACK), earlier.size()));
        batches.stream()
                .filter(batch -> holds(batch.command().keyValue(), expire))
                .forEach(reaching::add);
        reaching.removeIf(other -> !other.place().reaches(expire.place())
                || contradict(other, expire)
                || isRekeyedBetween(other, expire)
                || Outcome.followsLoss(other, expire, resolver));
        Operation write = null;
        for (Operation other : reaching) {
            boolean certain = expire.place().scope().isWithin(other.place().scope());
            if (!other.effect().writes()) {
                // An expire or a delete that is sure to have run has seen to the write before it.
                write = certain ? null : write;
            } else {
                write = write != null
                                && write.expires()
                                && other.effect() != Effect.SET
                                && write.place().reaches(other.place())
                        ? write
                        : other;
            }
        }
        Operation found = write;
        if (found != null && !expire.key().parts().isEmpty()) {
            // A wrapper that may give the key a TTL is taken to have done so.
            expire.follows(reaching.stream()
                    .filter(other -> other.place().equals(found.place()) && other.expires())
                    .findFirst()
                    .orElse(found));
        }
    }

    /** Whether a helper that runs between the two assigns a field that the key is read from. */
    private boolean isRekeyedBetween(Operation write, Operation expire) {
        Set<String> fields = new HashSet<>();
        for (Value source : Values.sources(expire.command().keyValue())) {
            if (source instanceof Value.Member member
                    && member.place().order() > write.place().order()
                    && !Words.isConstantLike(member.name())) {
                fields.add(member.name());
            }
        }
        return !fields.isEmpty()
                && resolver.trace(expire.method()).calls().stream()
                        .filter(call -> call.access() == Value.Access.IMPLICIT
                                && write.place().order() < call.place().order()
                                && call.place().order() < expire.place().order())
                        .flatMap(call -> resolver.callees().targets(call).stream())
                        .flatMap(helper -> resolver.trace(helper).stores().stream())
                        .anyMatch(store -> store.isField() && fields.contains(store.name()));
    }

    /** Whether the expire's key is taken from the batch's map, or is built as the keys put into it are. */
    private boolean holds(Value map, Operation expire) {
        int batch = resolver.fingerprint(map);
        if (Values.contains(
                expire.command().keyValue(),
                part -> part instanceof Value.Element element
                        && Values.contains(element.source(), source -> resolver.fingerprint(source) == batch))) {
            return true;
        }
        String family = expire.key().family();
        return !family.isEmpty()
                && Values.contains(
                        map,
                        part -> part instanceof Value.Call put
                                && put.name().equals("put")
                                && keys.of(put.argument(0)).family().equals(family));
    }

    /** {@code if (a) write; if (!a) expire;} */
    private boolean contradict(Operation one, Operation other) {
        Set<Long> facts = new HashSet<>();
        one.place().scope().guards().forEach(guard -> facts.add(fact(guard, true)));
        return other.place().scope().guards().stream()
                        .anyMatch(guard -> !Values.same(guard, Value.UNKNOWN) && facts.contains(fact(guard, false)))
                || one.place().scope().guards().stream()
                        .anyMatch(guard ->
                                other.place().scope().guards().stream().anyMatch(second -> differ(guard, second)));
    }

    /** {@code kind == 1} and {@code kind == 2}, or two constants of an enum. */
    private boolean differ(Value one, Value other) {
        return Conditions.spelledOut(one, resolver) instanceof Value.Arithmetic first
                && Conditions.spelledOut(other, resolver) instanceof Value.Arithmetic second
                && first.operator() == Operator.EQUAL
                && second.operator() == Operator.EQUAL
                && resolver.fingerprint(first.left()) == resolver.fingerprint(second.left())
                && isConstant(first.right())
                && isConstant(second.right())
                && resolver.fingerprint(resolver.core(first.right()))
                        != resolver.fingerprint(resolver.core(second.right()));
    }

    private boolean isConstant(Value value) {
        return resolver.core(value) instanceof Value.Constant
                || (Values.bare(value) instanceof Value.Member member && Words.isConstantLike(member.name()));
    }

    private long fact(Value condition, boolean holds) {
        Value plain = Conditions.spelledOut(condition, resolver);
        if (plain instanceof Value.Arithmetic test) {
            if (test.operator() == Operator.NOT) {
                return fact(test.left(), !holds);
            }
            if (test.operator() == Operator.NOT_EQUAL) {
                return fact(new Value.Arithmetic(Operator.EQUAL, test.left(), test.right(), test.place()), !holds);
            }
        }
        return resolver.fingerprint(plain) * 2L + (holds ? 1 : 0);
    }
}
