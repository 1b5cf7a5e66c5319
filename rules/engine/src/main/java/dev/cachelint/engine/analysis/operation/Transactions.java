package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The ways into {@code MULTI} that do not send it from the method itself. */
final class Transactions {
    private final Resolver resolver;
    private final OperationIndex operations;
    private final boolean anyMulti;

    Transactions(Resolver resolver, OperationIndex operations) {
        this.resolver = resolver;
        this.operations = operations;
        this.anyMulti = operations.all().stream().anyMatch(operation -> operation.effect() == Effect.MULTI);
    }

    boolean enclose(Operation operation) {
        return isOnTransaction(operation.call())
                || isOnTransaction(operation.command().keyValue())
                || (anyMulti && !operation.effect().reads() && isRunByHelper(operation.place(), new HashSet<>()));
    }

    /** A call on a transaction or an atomic batch, or on a client that one gave: {@code batch.getBucket(key)}. */
    private boolean isOnTransaction(Value value) {
        // A map's entry is keyed by the map and the field.
        Value client = value instanceof Value.Arithmetic entry ? firstPart(entry) : value;
        Value bare = Values.bare(client);
        Value made = bare instanceof Value.Call call && isOfClient(call) ? bare : resolver.core(client);
        if (!(made instanceof Value.Call call) || !isOfClient(call)) {
            return false;
        }
        Row row = resolver.clients().row(call);
        boolean batch = row != null && row.effect() == Effect.VIEW && row.indexOf(Role.OPTIONS) >= 0;
        return resolver.clients().groups(resolver.receiverType(call)).contains(Catalogue.TRANSACTION)
                || (batch && mayBeAtomic(call.argument(0)))
                || resolver.limits().step(() -> isOnTransaction(call.receiver()));
    }

    private static Value firstPart(Value.Arithmetic sum) {
        return sum.left() instanceof Value.Arithmetic left ? firstPart(left) : sum.left();
    }

    private boolean isOfClient(Value.Call call) {
        return !resolver.catalogue().rowsNamed(call.name()).isEmpty()
                && resolver.clients().row(call) != null;
    }

    /** Options that cannot be read to their start may be. */
    private boolean mayBeAtomic(Value options) {
        Value behind = options instanceof Value.Changed changed ? changed.latest() : resolver.expand(options);
        if (behind != null) {
            return resolver.limits().step(() -> mayBeAtomic(behind));
        }
        if (!(options instanceof Value.Call call)) {
            return !(options instanceof Value.TypeName);
        }
        return (resolver.means(call, Meaning.EXECUTION_MODE)
                        && !resolver.means(resolver.core(call.argument(0)), Meaning.PIPELINED))
                || mayBeAtomic(call.receiver());
    }

    /** {@code inTransaction(ops -> ...)}, where the helper calls the lambda between MULTI and EXEC. */
    private boolean isRunByHelper(Place place, Set<List<Object>> asked) {
        if (!place.scope().isIn(Scope.Kind.CALLBACK)) {
            return false;
        }
        for (Value.Call call : resolver.trace(place.method()).calls()) {
            for (int i = 0; i < call.arguments().size(); i++) {
                if (Values.bare(call.argument(i)) instanceof Value.Closure lambda
                        && lambda.scope().kind() == Scope.Kind.CALLBACK
                        && place.scope().isWithin(lambda.scope())
                        && runsInTransaction(call, i, asked)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean runsInTransaction(Value.Call call, int position, Set<List<Object>> asked) {
        for (Method helper : resolver.callees().targets(call)) {
            if (asked.add(List.of(helper, position))
                    && resolver.trace(helper).calls().stream()
                            .anyMatch(use -> usesInTransaction(use, new Value.Parameter(helper, position), asked))) {
                return true;
            }
        }
        return false;
    }

    /** Whether the call runs the function in a transaction, or passes it to a further helper that does. */
    private boolean usesInTransaction(Value.Call use, Value.Parameter function, Set<List<Object>> asked) {
        if (Values.bare(use.receiver()) instanceof Value.Parameter called && called.equals(function)) {
            return isOpenAt(use.place()) || isRunByHelper(use.place(), asked);
        }
        for (int i = 0; i < use.arguments().size(); i++) {
            if (Values.bare(use.argument(i)) instanceof Value.Parameter passed
                    && passed.equals(function)
                    && (isOpenAt(use.place()) || runsInTransaction(use, i, asked))) {
                return true;
            }
        }
        return false;
    }

    private boolean isOpenAt(Place place) {
        boolean open = false;
        for (Operation earlier : operations.in(place.method())) {
            if (earlier.place().order() < place.order()) {
                open = earlier.effect() == Effect.MULTI || (open && earlier.effect() != Effect.EXEC);
            }
        }
        return open;
    }
}
