package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Every operation of a project. */
public final class Operations {
    private static final int NEAR = 32;
    private final Map<Method, List<Operation>> byMethod = new LinkedHashMap<>();
    private final Map<String, List<Operation>> byFamily = new HashMap<>();
    private final Map<Place, List<Operation>> byPlace = new HashMap<>();
    private final List<SourceType> types = new ArrayList<>();

    private final Map<Operation, Integer> indexes = new HashMap<>();

    private Operations() {}

    /** Each round finds more wrappers, whose callers the next one reads. */
    public static Operations find(
            Resolver resolver, Amounts amounts, Keys keys, Isolation isolation, boolean everything) {
        Reach reach = new Reach(resolver, everything);
        Operations found = new Operations();
        while (reach.read(isolation)) {
            Summaries summaries = new Summaries(resolver, amounts, keys, reach);
            found.types.clear();
            found.types.addAll(reach.types());
            found.types.sort(Comparator.comparing(type -> type.file().path()));
            found.byMethod.clear();
            for (SourceType type : found.types) {
                for (Method method : type.code()) {
                    isolation.run(type.file(), () -> {
                        found.byMethod.put(method, summaries.of(method));
                        List<Operation> exports = summaries.exportsOf(method);
                        if (!exports.isEmpty()) {
                            reach.followCallers(method, exports.stream().anyMatch(Summaries::isOpen));
                        }
                    });
                }
            }
        }
        found.link();
        return found;
    }

    private void link() {
        for (List<Operation> list : byMethod.values()) {
            for (int i = 0; i < list.size(); i++) {
                indexes.put(list.get(i), i);
            }
        }
        for (Operation operation : all()) {
            if (operation.inner() != null) {
                operation.inner().calledAs(operation);
            }
            byPlace.computeIfAbsent(operation.place(), absent -> new ArrayList<>(1))
                    .add(operation);
            byFamily.computeIfAbsent(operation.key().family(), absent -> new ArrayList<>())
                    .add(operation);
        }
        byFamily.remove("");
    }

    /** The classes that can matter. */
    public List<SourceType> types() {
        return types;
    }

    public List<Operation> in(Method method) {
        return byMethod.getOrDefault(method, List.of());
    }

    /** Whether the callers of its method, if there are any, have the operation too. */
    public boolean isSeenByCallers(Operation operation) {
        return Summaries.travels(operation);
    }

    /** The operations of its method that stand near it, in order. Looking no further keeps a long method linear. */
    public List<Operation> around(Operation operation) {
        List<Operation> all = in(operation.method());
        int at = indexes.getOrDefault(operation, 0);
        return all.subList(Math.max(0, at - NEAR), Math.min(all.size(), at + NEAR));
    }

    /** All that one call does. */
    public List<Operation> at(Place place) {
        return byPlace.getOrDefault(place, List.of());
    }

    public List<Operation> all() {
        return byMethod.values().stream().flatMap(List::stream).toList();
    }

    /** The operations on keys of this kind, anywhere. */
    public List<Operation> onKeysLike(Key key) {
        return byFamily.getOrDefault(key.family(), List.of());
    }
}
