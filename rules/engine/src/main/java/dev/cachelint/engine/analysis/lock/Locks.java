package dev.cachelint.engine.analysis.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds hand-made locks among NX writes, and the deletes that release them. */
public final class Locks {
    private static final Set<String> LOCK_WORDS =
            Set.of("lock", "locks", "locked", "locker", "mutex", "redlock", "lockkey", "redislock", "trylock");
    private static final Set<String> RELEASE_WORDS = Set.of("unlock", "release", "unlocked");
    private static final Set<String> MARKER_WORDS =
            Set.of("idempotent", "idempotency", "dedup", "dedupe", "repeat", "duplicate", "nonce");

    private final Resolver resolver;
    private final Operations operations;
    private final Map<Operation, Boolean> known = new HashMap<>();
    private final Map<Method, Map<List<Object>, List<Operation>>> byKey = new HashMap<>();

    public Locks(Resolver resolver, Operations operations) {
        this.resolver = resolver;
        this.operations = operations;
    }

    /** Whether this method, or a wrapper under it, shows the NX write to be a lock. */
    public boolean isHandMade(Operation operation) {
        Boolean lock = known.get(operation);
        if (lock == null) {
            Operation inner = operation.inner();
            lock = operation.effect() == Effect.SET_IF_ABSENT
                    && ((inner != null && isHandMade(inner)) || isNamedLock(operation) || isHeld(operation));
            known.put(operation, lock);
        }
        return lock;
    }

    /** Whether the key, the method or the result is called a lock. */
    public boolean isNamedLock(Operation operation) {
        List<String> names = new ArrayList<>(operation.key().spellings());
        operation.key().wildcards().forEach(wildcard -> names.add(wildcard.name()));
        for (Trace.Store store : resolver.dependentsIn(operation.method()).storesOf(operation.place())) {
            names.add(store.name());
        }
        // A method that takes a lock may write other keys too.
        if (!operation.key().hasBusinessWord() || isResult(operation)) {
            names.add(operation.method().name());
            names.add(operation.method().owner().simpleName());
        }
        return names.stream().anyMatch(name -> Words.hasAny(name, LOCK_WORDS));
    }

    private boolean isResult(Operation operation) {
        Trace trace = resolver.trace(operation.method());
        return Values.uses(trace.result(), operation.place());
    }

    /** Taken, tested, and deleted when the work is done. A delete in a catch block takes back a marker instead. */
    private boolean isHeld(Operation operation) {
        if (operation.key().spellings().stream().anyMatch(name -> Words.hasAny(name, MARKER_WORDS))
                || Words.hasAny(operation.method().owner().simpleName(), MARKER_WORDS)) {
            return false;
        }
        return sameKey(operation).stream()
                        .anyMatch(other -> other.effect() == Effect.DELETE
                                && operation.place().reaches(other.place())
                                && !other.place().scope().isIn(Scope.Kind.CATCH))
                && !resolver.testsOf(operation.place()).isEmpty();
    }

    /** The operations of the same method on the same key. */
    public List<Operation> sameKey(Operation operation) {
        return byKey.computeIfAbsent(
                        operation.method(),
                        method -> operations.in(method).stream()
                                .collect(Collectors.groupingBy(
                                        other -> other.key().identity())))
                .getOrDefault(operation.key().identity(), List.of());
    }

    /** The acquisition that a delete undoes: in its method, on a key of its kind, or in its class's lock method. */
    public Optional<Operation> releasedBy(Operation delete) {
        Stream<Operation> candidates = sameKey(delete).stream();
        if (delete.key().hasBusinessWord() || isNamedLock(delete)) {
            candidates = Stream.concat(candidates, operations.onKeysLike(delete.key()).stream());
        }
        if (releases(delete.method())) {
            candidates = Stream.concat(
                    candidates,
                    delete.method().owner().code().stream()
                            .flatMap(sibling -> operations.in(sibling).stream())
                            .filter(other ->
                                    other.key().pattern().equals(delete.key().pattern())));
        }
        return candidates.filter(this::isHandMade).findFirst();
    }

    public static boolean releases(Method method) {
        List<String> words = Words.of(method.name());
        boolean removes = !Collections.disjoint(words, Set.of("un", "del", "delete", "remove", "free"));
        return !Collections.disjoint(words, RELEASE_WORDS)
                || (removes && words.contains("lock"))
                || (method.name().equals("close") && Words.hasAny(method.owner().simpleName(), LOCK_WORDS));
    }
}
