package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Each method's operations, with those of the wrappers that it calls. */
final class Summaries {
    private static final int MAX_EXPORTS = 48;
    private static final int MAX_PATH = 24;

    private final Resolver resolver;
    private final Amounts amounts;
    private final Keys keys;
    private final Commands commands;
    private final Reach reach;
    private final Map<Method, List<Operation>> operations = new HashMap<>();
    private final Map<Method, List<Operation>> exports = new HashMap<>();

    Summaries(Resolver resolver, Amounts amounts, Keys keys, Reach reach) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.keys = keys;
        this.commands = new Commands(resolver);
        this.reach = reach;
    }

    List<Operation> of(Method method) {
        List<Operation> known = operations.get(method);
        if (known == null) {
            // Set first, so that recursion ends.
            operations.put(method, List.of());
            known = find(method);
            operations.put(method, known);
            exports.put(
                    method,
                    known.stream().filter(Summaries::travels).limit(MAX_EXPORTS).toList());
        }
        return known;
    }

    /** The operations that callers see as their own. */
    List<Operation> exportsOf(Method method) {
        of(method);
        return exports.getOrDefault(method, List.of());
    }

    /** While a caller can still settle the key or the TTL, and one class further, where the value is often made. */
    static boolean travels(Operation operation) {
        if (operation.effect() == Effect.BOUND
                || operation.effect() == Effect.BUILD
                || operation.path().size() >= MAX_PATH) {
            return false;
        }
        // The callers of a private method are already read, and may have opened a transaction.
        if (isFinishedCounter(operation) && !operation.method().isPrivate()) {
            return false;
        }
        if (isOpen(operation)) {
            return true;
        }
        Operation inner = operation.path().stream()
                .filter(step -> !step.method().owner().equals(operation.method().owner()))
                .findFirst()
                .orElse(null);
        return (inner == null || isOpen(inner)) && (operation.method().isPrivate() || isUnsettled(operation));
    }

    /** A counter that is given its TTL here is a deadline under any key. */
    private static boolean isFinishedCounter(Operation operation) {
        Operation expire = operation.effect() == Effect.INCREMENT ? operation.laterExpire() : operation;
        return expire != null
                && !expire.leavesTtlOpen()
                && expire.write() != null
                && expire.write().effect() == Effect.INCREMENT;
    }

    /** Whether a caller could yet change what the rules make of an operation whose key and TTL are settled. */
    private static boolean isUnsettled(Operation operation) {
        return switch (operation.effect()) {
            case LOCK -> !operation.key().hasBusinessWord();
            case DELETE, READ_TTL, WATCH -> false;
            default -> true;
        };
    }

    static boolean isOpen(Operation operation) {
        Key key = operation.key();
        return operation.leavesTtlOpen()
                || key.isOpen()
                || (!key.hasBusinessWord()
                        && key.wildcards().stream()
                                .anyMatch(wildcard -> wildcard.kind() == Key.Kind.VARIABLE
                                        && Values.bare(wildcard.value()) instanceof Value.Parameter));
    }

    private List<Operation> find(Method method) {

        List<Operation> found = new ArrayList<>();
        Trace trace = resolver.trace(method);
        for (Value.Call call : trace.calls()) {
            if (reach.mayOperate(call)) {
                addCall(call, found);
            }
        }
        for (Value.Creation creation : trace.creations()) {
            Row row = resolver.clients().row(creation);
            if (row != null) {
                addDirect(
                        commands.of(row, creation, creation.arguments(), creation.place()),
                        creation,
                        creation.place(),
                        found);
            }
        }
        Sequence.relate(found, resolver, keys);
        return found;
    }

    private void addCall(Value.Call call, List<Operation> found) {
        Row row = resolver.clients().row(call);
        if (row != null) {
            if (row.effect() != Effect.VIEW && row.effect() != Effect.NONE && row.effect() != Effect.HANDED) {
                addDirect(commands.of(row, call.receiver(), call.arguments(), call.place()), call, call.place(), found);
            }
            return;
        }
        for (Method target : resolver.callees().targets(call)) {
            Binding binding = new Binding(target, call.receiver(), call.arguments());
            for (Operation inner : reach.includes(target.file()) ? exportsOf(target) : List.<Operation>of()) {
                Command command = commands.withOptionsRead(
                        inner.command().bound(binding, call.place().scope().guards()), call.place());
                List<Value> innerGuards =
                        command.guards().subList(0, inner.command().guards().size());
                if (innerGuards.stream().noneMatch(amounts.conditions()::isFalse)) {
                    found.add(operation(command, call, call.place(), inner));
                }
            }
        }
    }

    private void addDirect(List<Command> made, Value call, Place place, List<Operation> found) {
        for (Command command : made) {
            found.add(operation(command, call, place, null));
        }
    }

    private Operation operation(Command command, Value call, Place place, @Nullable Operation inner) {
        Lifetime lifetime = command.lifetime();
        Amount ttl = lifetime == null ? null : lifetime.read(amounts);
        if (ttl != null && command.row().ownTtl()) {
            ttl = Amount.COMPUTED;
        }
        return new Operation(command, call, place, keys.of(command.keyValue()), ttl, inner);
    }
}
