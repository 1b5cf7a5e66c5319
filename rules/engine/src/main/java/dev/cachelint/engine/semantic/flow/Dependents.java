package dev.cachelint.engine.semantic.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The conditions and assignments that use each call's result, found once so that a long method stays linear. */
public final class Dependents {
    private final IdentityHashMap<Object, List<Object>> users = new IdentityHashMap<>();
    private final Map<Place, Value> calls = new HashMap<>();

    Dependents(Trace trace) {
        trace.tests().forEach(test -> index(test.condition(), test));
        trace.stores().forEach(store -> index(store.value(), store));
    }

    private void index(Value value, Object user) {
        boolean first = !users.containsKey(value);
        users.computeIfAbsent(value, absent -> new ArrayList<>(1)).add(user);
        if (first) {
            if (value instanceof Value.Call call) {
                calls.put(call.place(), call);
            }
            Values.parts(value).forEach(part -> index(part, value));
        }
    }

    public List<Trace.Test> testsOf(Place call) {
        return usersOf(call, Trace.Test.class);
    }

    public List<Trace.Store> storesOf(Place call) {
        return usersOf(call, Trace.Store.class);
    }

    private <T> List<T> usersOf(Place call, Class<T> kind) {
        List<Object> found = new ArrayList<>(users.getOrDefault(calls.get(call), List.of()));
        Set<Object> seen = Values.identitySet();
        for (int i = 0; i < found.size(); i++) {
            users.getOrDefault(found.get(i), List.of()).stream()
                    .filter(seen::add)
                    .forEach(found::add);
        }
        return found.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}
