package dev.cachelint.engine.semantic.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What uses each call's result, found once so that a long method stays linear. */
public final class Dependents {
    private final IdentityHashMap<Object, List<Object>> users = new IdentityHashMap<>();
    private final Map<Place, Value> calls = new HashMap<>();
    private final Map<Place, List<Object>> reached = new HashMap<>();

    Dependents(Trace trace) {
        trace.calls().forEach(call -> index(call, trace));
        trace.tests().forEach(test -> index(test.condition(), test));
        trace.stores().forEach(store -> index(store.value(), store));
        trace.branches().forEach(branch -> index(branch.subject(), branch));
        trace.exits().forEach(exit -> index(Objects.requireNonNullElse(exit.value(), Value.NULL), exit));
    }

    private void index(Value value, Object user) {
        boolean first = !users.containsKey(value);
        users.computeIfAbsent(value, absent -> new ArrayList<>(1)).add(user);
        if (first) {
            if (value instanceof Value.Call call) {
                calls.put(call.place(), call);
            } else if (value instanceof Value.Handed handed && handed.call() != null) {
                // In future.thenApply(row -> ...) the row is the future's.
                index(handed.call().receiver(), value);
            }
            Values.parts(value).forEach(part -> index(part, value));
        }
    }

    public List<Trace.Test> testsOf(Place call) {
        return of(call, Trace.Test.class);
    }

    public List<Trace.Store> storesOf(Place call) {
        return of(call, Trace.Store.class);
    }

    /** The values, tests, stores, branches or exits that use the call; among the values is the call itself. */
    public <T> List<T> of(Place call, Class<T> kind) {
        return reached.computeIfAbsent(call, this::reachedFrom).stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    private List<Object> reachedFrom(Place call) {
        List<Object> found = new ArrayList<>(calls.containsKey(call) ? List.of(calls.get(call)) : List.of());
        Set<Object> seen = Values.identitySet();
        for (int i = 0; i < found.size(); i++) {
            for (Object user : users.getOrDefault(found.get(i), List.of())) {
                if (seen.add(user)) {
                    found.add(user);
                }
            }
        }
        return found;
    }
}
