package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.key.Keys;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.source.Limits;
import dev.cachelint.engine.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every operation of a project. */
public final class Operations {
    private final Map<Method, List<Operation>> byMethod = new LinkedHashMap<>();
    private final Map<Object, List<Operation>> byFamily = new HashMap<>();
    private final Map<Object, List<Operation>> byPlace = new HashMap<>();
    private final Map<Object, List<Operation>> byKey = new HashMap<>();
    private final Set<SourceFile> files = new LinkedHashSet<>();
    private final Set<SourceFile> clientFiles;
    private @Nullable List<Operation> all;

    private final Summaries summaries;

    public Operations(Resolver resolver, Amounts amounts, Keys keys, Failures failures, boolean everything) {
        CallSites sites = new CallSites(resolver, everything);
        summaries = new Summaries(resolver, amounts, keys, failures, sites, this);
        summaries.find();
        clientFiles = Set.copyOf(sites.clientFiles());
        Stream.of(byMethod, byKey, byPlace)
                .flatMap(index -> index.values().stream())
                .forEach(list -> list.sort(Operations::inOrder));
        Sequence sequence = new Sequence(resolver, this, new Transactions(resolver, this));
        Set<Method> related = new HashSet<>();
        byMethod.keySet().forEach(method -> relate(method, sequence, related, failures));
    }

    void add(Operation operation) {
        all = null;
        Limits.checkOperations(in(operation.method()).size());
        files.add(operation.method().file());
        add(byMethod, operation.method(), operation);
        add(byPlace, operation.place(), operation);
        add(byKey, List.of(operation.method(), operation.key().identity()), operation);
        if (!operation.key().family().isEmpty()) {
            add(byFamily, operation.key().family(), operation);
        }
    }

    private static <K> void add(Map<K, List<Operation>> index, K key, Operation operation) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(operation);
    }

    private static int inOrder(Operation one, Operation other) {
        int order = Integer.compare(one.place().order(), other.place().order());
        return order != 0 || one.inner() == null || other.inner() == null ? order : inOrder(one.inner(), other.inner());
    }

    /** Wrappers first, since a caller goes on from what they settled. */
    private void relate(Method method, Sequence sequence, Set<Method> related, Failures failures) {
        if (related.add(method)) {
            in(method).stream()
                    .map(Operation::inner)
                    .filter(Objects::nonNull)
                    .forEach(inner -> relate(inner.method(), sequence, related, failures));
            failures.isolate(method, () -> sequence.relate(in(method)));
        }
    }

    /** Whether the file names a client or has an operation. */
    public boolean concern(SourceFile file) {
        return files.contains(file) || clientFiles.contains(file);
    }

    /** Those with an operation. */
    public Set<SourceFile> files() {
        return files;
    }

    /** In the order in which they run. */
    public List<Operation> in(Method method) {
        return byMethod.getOrDefault(method, List.of());
    }

    /** The calls of any method. It parses the files that may hold one. */
    public List<Value.Call> callsOf(Method method) {
        return method.isCallable() ? summaries.callsOf(method) : List.of();
    }

    /** All that one call does. */
    public List<Operation> at(Place place) {
        return byPlace.getOrDefault(place, List.of());
    }

    public List<Operation> all() {
        if (all == null) {
            all = byMethod.values().stream().flatMap(List::stream).toList();
        }
        return all;
    }

    /** The operations of the same method on the same key, itself among them, in order. */
    public List<Operation> onSameKey(Operation operation) {
        return byKey.getOrDefault(List.of(operation.method(), operation.key().identity()), List.of());
    }

    /** The operations on keys of this kind, anywhere. */
    public List<Operation> onKeysLike(Key key) {
        return byFamily.getOrDefault(key.family(), List.of());
    }
}
