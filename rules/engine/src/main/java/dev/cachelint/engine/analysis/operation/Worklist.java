package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Carries each operation from the client call to each caller, once, for as long as a caller can change what a rule makes
 * of it. After an edit it runs again over the operations that {@link Summaries} has kept, and links them to the new ones.
 */
final class Worklist {
    private final Resolver resolver;
    private final Summaries summaries;
    private final CallSites sites;
    private final Failures failures;
    private final OperationIndex index = new OperationIndex();
    private final Travel travel;
    private final Set<Method> wrappers = new HashSet<>();
    private final List<Operation> settled = new ArrayList<>();
    private final Map<List<Object>, Operation> travelling = new HashMap<>();
    private Map<Method, List<Operation>> pending = new LinkedHashMap<>();

    Worklist(Resolver resolver, Summaries summaries, CallSites sites, Failures failures) {
        this.resolver = resolver;
        this.summaries = summaries;
        this.sites = sites;
        this.failures = failures;
        this.travel = new Travel(resolver, index);
    }

    OperationIndex run() {
        sites.nearClients()
                .forEach(method -> failures.isolate(
                        method, () -> summaries.clientCallsIn(method).forEach(this::add)));
        while (!pending.isEmpty() || !settled.isEmpty()) {
            if (pending.isEmpty()) {
                // These wait for the open ones, since a method's other operations may be all that they seek.
                settled.forEach(operation -> failures.isolate(operation.method(), () -> {
                    if (travel.seeksOtherHalf(operation)) {
                        send(operation);
                    }
                }));
                settled.clear();
            }
            Map<Method, List<Operation>> batch = pending;
            pending = new LinkedHashMap<>();
            carryToCallers(batch);
        }
        index.sort();
        Sequence sequence = new Sequence(resolver, index, new Transactions(resolver, index));
        Set<Method> related = new HashSet<>();
        index.methods().forEach(method -> relate(method, sequence, related));
        index.all().forEach(operation -> operation.draftLinks().settle());
        return index;
    }

    private void carryToCallers(Map<Method, List<Operation>> batch) {
        sites.parseCallersAhead(batch.keySet().stream().filter(wrappers::add).toList());
        batch.forEach((wrapper, fresh) -> failures.isolate(wrapper, () -> {
            for (CallSite site : sites.of(wrapper)) {
                failures.isolate(
                        site.call().place().method(),
                        () -> fresh.forEach(
                                inner -> summaries.inherited(inner, site).ifPresent(caller -> {
                                    add(caller);
                                    inner.draftLinks().calledAs(caller);
                                })));
            }
        }));
    }

    private void add(Operation operation) {
        operation.unlink();
        index.add(operation);
        if (operation.method().isCallable() && travel.isOpen(operation)) {
            send(operation);
        } else if (operation.method().isCallable()) {
            settled.add(operation);
        }
    }

    private void send(Operation operation) {
        Operation twin = operation.inner() == null || operation.choosesTtl()
                ? null
                : travelling.putIfAbsent(summaries.signature(operation), operation);
        operation.draftLinks().setsOut(twin);
        if (twin == null) {
            pending.computeIfAbsent(operation.method(), absent -> new ArrayList<>())
                    .add(operation);
        }
    }

    /** Wrappers first, since a caller goes on from what they settled. */
    private void relate(Method method, Sequence sequence, Set<Method> related) {
        if (related.add(method)) {
            index.in(method).stream()
                    .map(Operation::inner)
                    .filter(Objects::nonNull)
                    .forEach(inner -> relate(inner.method(), sequence, related));
            failures.isolate(method, () -> sequence.relate(index.in(method)));
        }
    }
}
