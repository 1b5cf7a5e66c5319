package dev.cachelint.engine.semantic.flow;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The conditions and assignments that use each call's result, found once so that a long method stays linear. */
public final class Dependents {
    private final Map<Place, List<Trace.Test>> tests = new HashMap<>();
    private final Map<Place, List<Trace.Store>> stores = new HashMap<>();
    private final Map<String, List<Trace.Store>> storesByName = new HashMap<>();

    Dependents(Trace trace) {
        for (Trace.Test test : trace.tests()) {
            index(test.condition(), test, tests);
        }
        for (Trace.Store store : trace.stores()) {
            index(store.value(), store, stores);
            storesByName
                    .computeIfAbsent(store.name(), absent -> new ArrayList<>())
                    .add(store);
        }
    }

    private static <T> void index(Value value, T user, Map<Place, List<T>> users) {
        for (Value source : Values.sources(value)) {
            if (source instanceof Value.Call call) {
                users.computeIfAbsent(call.place(), absent -> new ArrayList<>(1))
                        .add(user);
            }
        }
    }

    public List<Trace.Test> testsOf(Place call) {
        return tests.getOrDefault(call, List.of());
    }

    public List<Trace.Store> storesOf(Place call) {
        return stores.getOrDefault(call, List.of());
    }

    /** The assignments to the same name from this one on; a name may be used again and again. */
    public List<Trace.Store> from(Trace.Store first, int most) {
        List<Trace.Store> all = storesByName.getOrDefault(first.name(), List.of());
        int start = Math.max(0, Collections.binarySearch(all, first, Comparator.comparingInt(Trace.Store::index)));
        return all.subList(start, Math.min(all.size(), start + most));
    }
}
