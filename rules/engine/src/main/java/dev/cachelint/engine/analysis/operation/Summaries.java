package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a client call as an operation, and a wrapper's operation as each of its callers sees it. */
final class Summaries {
    private final Resolver resolver;
    private final Amounts amounts;
    private final Keys keys;
    private final Commands commands;
    private final CallSites sites;
    private final Links.Memos links;
    private final Memo<Method, List<Operation>> clientCalls;
    private final Memo<Step, Optional<Operation>> inherited;
    private final Memo<Operation, List<Object>> signatures;

    private record Step(Operation inner, CallSite site) {}

    Summaries(Resolver resolver, Amounts amounts, Keys keys, CallSites sites) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.keys = keys;
        this.commands = new Commands(resolver);
        this.sites = sites;
        links = new Links.Memos(resolver.revisions());
        clientCalls = resolver.revisions().memo(this::findClientCalls);
        inherited = resolver.revisions().memo(step -> inherit(step.inner, step.site));
        signatures = resolver.revisions().memo(this::findSignature);
    }

    List<Operation> clientCallsIn(Method method) {
        return clientCalls.of(method);
    }

    /** None where the call cannot reach the command. */
    Optional<Operation> inherited(Operation inner, CallSite site) {
        return inherited.of(new Step(inner, site));
    }

    /** Equal for the operations of a method that its callers cannot tell apart. */
    List<Object> signature(Operation operation) {
        return signatures.of(operation);
    }

    private List<Operation> findClientCalls(Method method) {
        List<Operation> found = new ArrayList<>();
        Trace trace = resolver.trace(method);
        for (Value.Call call : trace.calls()) {
            Row row = sites.mayCallClient(call) ? resolver.clients().row(call) : null;
            if (row != null
                    && row.effect() != Effect.VIEW
                    && row.effect() != Effect.NONE
                    && row.effect() != Effect.HANDED) {
                commands.of(row, call.receiver(), call.arguments(), call.place())
                        .forEach(command -> found.add(operation(command, call, call.place(), null)));
            }
        }
        for (Value.Creation made : trace.creations()) {
            Row row = resolver.clients().row(made);
            if (row != null) {
                commands.of(row, made, made.arguments(), made.place())
                        .forEach(command -> found.add(operation(command, made, made.place(), null)));
            }
        }
        return found;
    }

    private Optional<Operation> inherit(Operation inner, CallSite site) {
        Place place = site.call().place();
        // Recursion adds nothing, and put(key, value, -1) skips what stands under "if (seconds > 0)".
        if (inner.passesThrough(place.method())
                || decoratesAgain(inner, site.call())
                || !suitsReceiver(inner, site.call())
                || amounts.conditions()
                        .isFalse(site.binding().apply(inner.command().condition()))) {
            return Optional.empty();
        }
        Command command = commands.withOptionsRead(inner.command().bound(site.binding(), place), place);
        return Optional.of(operation(command, site.call(), place, new Operation.Wrapped(inner, site.binding())));
    }

    private Operation operation(Command command, Value call, Place place, Operation.@Nullable Wrapped wrapped) {
        Lifetime lifetime = command.lifetime();
        Amount ttl = lifetime == null ? null : command.row().ownTtl() ? Amount.COMPUTED : lifetime.read(amounts);
        return new Operation(command, call, place, keyOf(command), ttl, wrapped, links);
    }

    private Key keyOf(Command command) {
        Value key = command.keyValue();
        // Of what a script is given as varargs, all but the first may be data.
        if (command.effect() == Effect.SCRIPT
                && Values.bare(key) instanceof Value.Items given
                && !given.items().isEmpty()) {
            return keys.of(given.items().get(0));
        }
        return command.row().takesBatch() ? keys.ofEach(key) : keys.of(key);
    }

    /** Nothing shows in which order the decorators of one interface are stacked, so each is taken once, by itself. */
    private boolean decoratesAgain(Operation inner, Value.Call call) {
        Method decorated = resolver.callees().decoratedBy(call);
        return decorated != null
                && inner.call() instanceof Value.Call below
                && decorated.equals(resolver.callees().decoratedBy(below));
    }

    private boolean suitsReceiver(Operation inner, Value.Call call) {
        SourceType needed = inner.selfType();
        return needed.equals(inner.method().owner())
                || !(resolver.receiverType(call) instanceof SourceType given)
                || needed.lineage().contains(given)
                || given.lineage().contains(needed);
    }

    private List<Object> findSignature(Operation operation) {
        Command command = operation.command();
        Lifetime lifetime = command.lifetime();
        Stream<Value> values = Stream.concat(
                command.options().stream(),
                Stream.of(
                        command.value(),
                        command.condition(),
                        lifetime == null ? null : lifetime.value(),
                        lifetime == null ? null : lifetime.unit()));
        return List.of(
                operation.method(),
                operation.origin(),
                operation.key().identity(),
                values.filter(Objects::nonNull).map(resolver::fingerprint).toList());
    }
}
