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
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each method's operations, with those of the wrappers that it calls. A worklist carries an operation from the client
 * call to each caller, once, for as long as a caller can change what a rule makes of it.
 */
final class Summaries {
    private final Resolver resolver;
    private final Amounts amounts;
    private final Keys keys;
    private final Failures failures;
    private final Commands commands;
    private final CallSites sites;
    private final Operations operations;
    private final Travel travel;
    private final List<Operation> settled = new ArrayList<>();
    private final Map<List<Object>, Operation> travelling = new HashMap<>();
    private final Map<Method, List<Call>> callers = new HashMap<>();
    private Map<Method, List<Operation>> worklist = new LinkedHashMap<>();

    private record Call(Value.Call call, Binding binding) {}

    Summaries(
            Resolver resolver, Amounts amounts, Keys keys, Failures failures, CallSites sites, Operations operations) {
        this.operations = operations;
        this.travel = new Travel(resolver, operations);
        this.resolver = resolver;
        this.amounts = amounts;
        this.keys = keys;
        this.failures = failures;
        this.commands = new Commands(resolver);
        this.sites = sites;
    }

    void find() {
        Parsing.ahead(sites.clientFiles());
        List<Method> nearClients = methodsIn(sites.clientFiles(), method -> true);
        Parsing.bodiesAhead(nearClients);
        nearClients.forEach(method -> failures.isolate(method, () -> addClientCalls(method)));
        while (!worklist.isEmpty() || !settled.isEmpty()) {
            if (worklist.isEmpty()) {
                // These wait for the open ones, since a method's other operations may be all that they seek.
                settled.forEach(operation -> failures.isolate(operation.method(), () -> {
                    if (travel.seeksOtherHalf(operation)) {
                        send(operation);
                    }
                }));
                settled.clear();
            }
            Map<Method, List<Operation>> batch = worklist;
            worklist = new LinkedHashMap<>();
            carryToCallers(batch);
        }
    }

    private void carryToCallers(Map<Method, List<Operation>> batch) {
        List<Method> unseen = batch.keySet().stream()
                .filter(wrapper -> !callers.containsKey(wrapper))
                .toList();
        Map<Method, List<Method>> naming = methodsNaming(unseen);
        batch.forEach((wrapper, fresh) -> failures.isolate(wrapper, () -> {
            for (Call caller : callers.computeIfAbsent(
                    wrapper, absent -> findCalls(wrapper, naming.getOrDefault(wrapper, List.of())))) {
                failures.isolate(caller.call.place().method(), () -> fresh.forEach(inner -> inherit(inner, caller)));
            }
        }));
    }

    /** The methods that may call each wrapper. Those of all wrappers are sought at once, to be parsed side by side. */
    private Map<Method, List<Method>> methodsNaming(List<Method> wrappers) {
        Map<Method, List<SourceFile>> files = new LinkedHashMap<>();
        wrappers.forEach(wrapper -> failures.isolate(wrapper, () -> files.put(wrapper, sites.filesCalling(wrapper))));
        Parsing.ahead(files.values().stream().flatMap(List::stream).distinct().toList());
        Map<Method, List<Method>> naming = new LinkedHashMap<>();
        files.forEach((wrapper, calling) ->
                naming.put(wrapper, methodsIn(calling, method -> method.mentions(wrapper.name()))));
        Parsing.bodiesAhead(
                naming.values().stream().flatMap(List::stream).distinct().toList());
        return naming;
    }

    private List<Method> methodsIn(List<SourceFile> files, Predicate<Method> test) {
        List<Method> methods = new ArrayList<>();
        for (SourceFile file : files) {
            failures.isolate(
                    file,
                    () -> resolver.program().codeIn(file).stream().filter(test).forEach(methods::add));
        }
        return methods;
    }

    private void addClientCalls(Method method) {
        Trace trace = resolver.trace(method);
        for (Value.Call call : trace.calls()) {
            Row row = sites.mayCallClient(call) ? resolver.clients().row(call) : null;
            if (row != null
                    && row.effect() != Effect.VIEW
                    && row.effect() != Effect.NONE
                    && row.effect() != Effect.HANDED) {
                commands.of(row, call.receiver(), call.arguments(), call.place())
                        .forEach(command -> add(command, call, call.place(), null));
            }
        }
        for (Value.Creation made : trace.creations()) {
            Row row = resolver.clients().row(made);
            if (row != null) {
                commands.of(row, made, made.arguments(), made.place())
                        .forEach(command -> add(command, made, made.place(), null));
            }
        }
    }

    List<Value.Call> callsOf(Method method) {
        return callers
                .computeIfAbsent(
                        method,
                        absent ->
                                findCalls(method, methodsNaming(List.of(method)).getOrDefault(method, List.of())))
                .stream()
                .map(Call::call)
                .toList();
    }

    private List<Call> findCalls(Method wrapper, List<Method> methods) {
        List<Call> found = new ArrayList<>();
        for (Method method : methods) {
            failures.isolate(method, () -> {
                for (Value.Call call : resolver.trace(method).calls()) {
                    if (sites.runs(call, wrapper)) {
                        found.add(new Call(call, new Binding(wrapper, call.receiver(), call.arguments())));
                    }
                }
            });
        }
        return found;
    }

    private void inherit(Operation inner, Call caller) {
        Place place = caller.call.place();
        // Recursion adds nothing, and put(key, value, -1) skips what stands under "if (seconds > 0)".
        if (inner.path().stream().noneMatch(step -> step.method().equals(place.method()))
                && !decoratesAgain(inner, caller.call)
                && suitsReceiver(inner, caller.call)
                && !amounts.conditions()
                        .isFalse(caller.binding.apply(inner.command().condition()))) {
            Command command = commands.withOptionsRead(inner.command().bound(caller.binding, place), place);
            inner.calledAs(add(command, caller.call, place, inner), caller.binding);
        }
    }

    private Operation add(Command command, Value call, Place place, @Nullable Operation inner) {
        Lifetime lifetime = command.lifetime();
        Amount ttl = lifetime == null ? null : command.row().ownTtl() ? Amount.COMPUTED : lifetime.read(amounts);
        Operation operation = new Operation(command, call, place, keyOf(command), ttl, inner);
        operations.add(operation);
        if (place.method().isCallable() && travel.isOpen(operation)) {
            send(operation);
        } else if (place.method().isCallable()) {
            settled.add(operation);
        }
        return operation;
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

    private void send(Operation operation) {
        Operation twin = operation.inner() == null || operation.choosesTtl()
                ? null
                : travelling.putIfAbsent(signature(operation), operation);
        operation.setsOut(twin);
        if (twin == null) {
            worklist.computeIfAbsent(operation.method(), absent -> new ArrayList<>())
                    .add(operation);
        }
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

    /** Equal for the operations of a method that its callers cannot tell apart. */
    private List<Object> signature(Operation operation) {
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
