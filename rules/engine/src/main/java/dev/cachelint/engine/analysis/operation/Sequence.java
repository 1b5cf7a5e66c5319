package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.analysis.key.Batches;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Relates the operations of one method: which run in a transaction, and which write an expire follows. */
record Sequence(Resolver resolver, OperationIndex operations, Transactions transactions) {

    void relate(List<Operation> own) {
        List<Operation> batches = new ArrayList<>();
        boolean transaction = false;
        for (Operation operation : own) {
            Effect effect = operation.effect();
            transaction = effect == Effect.MULTI || (transaction && effect != Effect.EXEC);
            if (transaction || transactions.enclose(operation)) {
                operation.draftLinks().runsInTransaction();
            }
            if (isOneOfSeveralReadings(operation)) {
                operation.draftLinks().doubt();
            }
            if (effect == Effect.EXPIRE
                    && operation.anyWrite() == null
                    && !operation.key().parts().isEmpty()) {
                findWrite(operation, batches);
            }
            if (operation.command().row().indexOf(Role.ENTRIES) >= 0) {
                batches.add(operation);
            }
        }
    }

    /** Whether the call may be to another overload, which does not do the same. */
    private boolean isOneOfSeveralReadings(Operation operation) {
        int overloads = operation.inner() != null && operation.call() instanceof Value.Call call
                ? resolver.callees().candidates(call).size()
                : 0;
        return overloads > 1
                && operations.at(operation.place()).stream()
                                .filter(other -> other.effect() == operation.effect()
                                        && outline(other.ttl()).equals(outline(operation.ttl())))
                                .map(other ->
                                        Objects.requireNonNull(other.inner()).method())
                                .distinct()
                                .count()
                        < overloads;
    }

    private static List<Object> outline(@Nullable Amount ttl) {
        return ttl == null ? List.of() : List.of(ttl.range(), ttl.isFixed());
    }

    /** Goes back from the expire, until something that is sure to have run settles the key's TTL. */
    private void findWrite(Operation expire, List<Operation> batches) {
        List<Operation> onKey = operations.onSameKey(expire);
        List<Operation> earlier = new ArrayList<>(onKey.subList(0, onKey.indexOf(expire)));
        batches.stream().filter(batch -> holds(batch, expire)).forEach(earlier::add);
        Operation write = null;
        for (int i = earlier.size() - 1; i >= 0; i--) {
            Operation other = earlier.get(i);
            boolean settles = (other.effect() == Effect.EXPIRE || other.effect() == Effect.DELETE)
                    && (expire.place().scope().isWithin(other.place().scope())
                            || (other.write() == null && other.anyWrite() != null));
            if ((settles
                            || (other.effect().writes()
                                    && (write == null || other.expires() || other.effect() == Effect.SET)))
                    && leadsTo(other, expire)) {
                // A write that only changes the value keeps the TTL, and a wrapper that may set one is taken to.
                if (!settles
                        && (write == null
                                || (other.expires()
                                        && (other.place().equals(write.place())
                                                || (write.effect() != Effect.SET
                                                        && other.place().reaches(write.place())))))) {
                    write = other;
                }
                if (settles
                        || (write != null && write.expires())
                        || (other.effect() == Effect.SET
                                && (i == 0 || !earlier.get(i - 1).place().equals(other.place())))) {
                    break;
                }
            }
        }
        if (write != null) {
            expire.draftLinks().follows(write);
        }
    }

    private boolean leadsTo(Operation other, Operation expire) {
        return other.place().reaches(expire.place())
                && !contradict(other, expire)
                && !isRekeyedBetween(other, expire)
                && !WriteReply.followsLoss(other, expire, resolver);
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

    /** Whether the expire's key is taken from the batch or from what gave it its keys, or is built as they are. */
    private boolean holds(Operation batch, Operation expire) {
        String family = expire.key().family();
        if (!family.isEmpty() && family.equals(batch.key().family())) {
            return batch.key().varies();
        }
        Set<Integer> holders = new HashSet<>();
        new Batches(resolver, batch.command().keyValue())
                .holders()
                .forEach(holder -> holders.add(resolver.fingerprint(holder)));
        int own = resolver.fingerprint(batch.command().keyValue());
        return Values.contains(
                expire.command().keyValue(),
                part -> part instanceof Value.Element element
                        && Values.sources(element.source()).stream()
                                .map(resolver::fingerprint)
                                .anyMatch(source -> source == own || (family.isEmpty() && holders.contains(source))));
    }

    /** {@code if (a) write; if (!a) expire;} */
    private boolean contradict(Operation one, Operation other) {
        List<Value> later = other.place().scope().guardsApartFrom(one.place().scope());
        return one.place().scope().guardsApartFrom(other.place().scope()).stream()
                .anyMatch(first -> later.stream()
                        .anyMatch(second ->
                                (!Values.same(second, Value.UNKNOWN) && fact(first, true) == fact(second, false))
                                        || differ(first, second)));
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
