package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.Limits;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The operations that one run of the {@link Worklist} found, by method, place and key. */
final class OperationIndex {
    private final Map<Method, List<Operation>> byMethod = new LinkedHashMap<>();
    private final Map<String, List<Operation>> byFamily = new HashMap<>();
    private final Map<Place, List<Operation>> byPlace = new HashMap<>();
    private final Map<LocalKey, List<Operation>> byKey = new HashMap<>();
    private final Set<SourceFile> files = new LinkedHashSet<>();
    private final Map<Route, Integer> ways = new HashMap<>();

    private record Route(Place call, Operation origin) {}

    void add(Operation operation) {
        Limits.checkWays(ways.merge(new Route(operation.place(), operation.origin()), 1, Integer::sum));
        files.add(operation.method().file());
        add(byMethod, operation.method(), operation);
        add(byPlace, operation.place(), operation);
        add(byKey, operation.localKey(), operation);
        if (!operation.key().family().isEmpty()) {
            add(byFamily, operation.key().family(), operation);
        }
    }

    private static <K> void add(Map<K, List<Operation>> index, K key, Operation operation) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(operation);
    }

    /** Puts those of each method in the order in which they run. */
    void sort() {
        Stream.of(byMethod, byKey, byPlace)
                .flatMap(index -> index.values().stream())
                .forEach(list -> list.sort(OperationIndex::inOrder));
    }

    private static int inOrder(Operation one, Operation other) {
        int order = Integer.compare(one.place().order(), other.place().order());
        return order != 0 || one.inner() == null || other.inner() == null ? order : inOrder(one.inner(), other.inner());
    }

    Set<SourceFile> files() {
        return files;
    }

    Set<Method> methods() {
        return byMethod.keySet();
    }

    List<Operation> all() {
        return byMethod.values().stream().flatMap(List::stream).toList();
    }

    List<Operation> in(Method method) {
        return byMethod.getOrDefault(method, List.of());
    }

    List<Operation> at(Place place) {
        return byPlace.getOrDefault(place, List.of());
    }

    List<Operation> on(LocalKey key) {
        return byKey.getOrDefault(key, List.of());
    }

    List<Operation> onSameKey(Operation operation) {
        return on(operation.localKey());
    }

    List<Operation> inFamily(String family) {
        return byFamily.getOrDefault(family, List.of());
    }
}
