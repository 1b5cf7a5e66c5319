package dev.cachelint.engine.analysis.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.operation.WriteReply;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Dependents;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds hand-made locks among NX writes, and the deletes that release them. */
public final class Locks {

    private final Resolver resolver;
    private final Operations operations;
    private final Map<Operation, Boolean> known = new HashMap<>();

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
                    && ((inner != null && isHandMade(inner))
                            || (isNamedLock(operation) && !guardsNoWork(operation))
                            || isHeld(operation))
                    && !isLockOut(operation);
            known.put(operation, lock);
        }
        return lock;
    }

    /** Whether the key, the method or the result is called a lock. */
    public boolean isNamedLock(Operation operation) {
        List<String> names = new ArrayList<>(operation.key().spellings());
        operation.key().wildcards().forEach(wildcard -> names.add(wildcard.name()));
        // People call the reply "locked" also where the key marks a message as handled.
        if (names.stream().noneMatch(Term.ONCE_ONLY::isIn) && !isUndoneOnFailureAlone(operation)) {
            resolver.dependentsIn(operation.method())
                    .storesOf(operation.place())
                    .forEach(store -> names.add(store.name()));
        }
        // A method that takes a lock may write other keys too.
        if (!operation.key().hasBusinessWord() || isResult(operation)) {
            names.add(operation.method().name());
            names.add(operation.method().owner().simpleName());
        }
        return names.stream().anyMatch(name -> Term.LOCK.isIn(name));
    }

    /** Whatever its key is called: a toggle, a claim that only a failure takes back, or a mark that another request lifts. */
    private boolean guardsNoWork(Operation write) {
        List<Operation> deletes = sameKey(write).stream()
                .filter(other -> other.effect() == Effect.DELETE)
                .toList();
        if (!deletes.isEmpty()) {
            return deletes.stream()
                            .allMatch(delete -> delete.place().scope().isIn(Scope.Kind.CATCH)
                                    || WriteReply.followsLoss(write, delete, resolver))
                    && resolver.trace(write.method()).calls().stream()
                            .noneMatch(call -> call.place().scope().isIn(Scope.Kind.FINALLY));
        }
        Dependents dependents = resolver.dependentsIn(write.method());
        return write.key().hasBusinessWord()
                && !write.key().isOpen()
                && dependents.testsOf(write.place()).isEmpty()
                && dependents.of(write.place(), Trace.Exit.class).isEmpty()
                && dependents.storesOf(write.place()).isEmpty()
                && resolver.trace(write.method())
                        .callsAfter(write.place().order())
                        .isEmpty()
                && operations.onKeysLike(write.key()).stream().anyMatch(other -> other.effect() == Effect.DELETE);
    }

    private boolean isUndoneOnFailureAlone(Operation write) {
        List<Operation> deletes = sameKey(write).stream()
                .filter(other -> other.effect() == Effect.DELETE)
                .toList();
        return !deletes.isEmpty()
                && deletes.stream().allMatch(delete -> delete.place().scope().isIn(Scope.Kind.CATCH));
    }

    private boolean isResult(Operation operation) {
        Trace trace = resolver.trace(operation.method());
        return Values.uses(trace.result(), operation.place());
    }

    /** Taken, tested, and deleted when the work is done. */
    private boolean isHeld(Operation operation) {
        if (operation.key().spellings().stream().anyMatch(name -> Term.ONCE_ONLY.isIn(name))
                || Term.ONCE_ONLY.isIn(operation.method().owner().simpleName())) {
            return false;
        }
        return sameKey(operation).stream()
                        .anyMatch(other -> other.effect() == Effect.DELETE && followsWork(operation, other))
                && !resolver.testsOf(operation.place()).isEmpty();
    }

    /** A toggle deletes where the write lost, and a claim is taken back only where the work failed. */
    private boolean followsWork(Operation acquire, Operation delete) {
        Scope scope = delete.place().scope();
        return acquire.place().reaches(delete.place())
                && !scope.isIn(Scope.Kind.CATCH)
                && !WriteReply.followsLoss(acquire, delete, resolver)
                && scope.guardsSince(acquire.place()).stream()
                        .noneMatch(guard -> isFailureOfWork(guard, acquire, scope));
    }

    /** A test of anything but the lock, unless it is an early exit that the delete comes after. */
    private boolean isFailureOfWork(Value guard, Operation acquire, Scope delete) {
        return sameKey(acquire).stream().noneMatch(own -> Values.uses(guard, own.place()))
                && delete.isArmOf(guard)
                && Values.names(guard).stream().noneMatch(Term.LOCK::isIn);
    }

    /** A locked account guards no work: others look whether the key is there, and its writer does not care who won. */
    private boolean isLockOut(Operation write) {
        Dependents dependents = resolver.dependentsIn(write.method());
        boolean heeded = !dependents.testsOf(write.place()).isEmpty()
                || (!dependents.of(write.place(), Trace.Exit.class).isEmpty()
                        && !Term.LOCKED_OUT.isIn(write.key().pattern()));
        return !heeded
                && operations.onKeysLike(write.key()).stream()
                        .anyMatch(read -> (read.effect().reads() || read.effect() == Effect.READ_TTL)
                                && !read.method().equals(write.method())
                                && !releases(read.method()));
    }

    public List<Operation> sameKey(Operation operation) {
        return operations.onSameKey(operation);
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
        return Term.RELEASE.isIn(method.name())
                || (Term.REMOVING.isIn(method.name()) && Term.LOCK.isIn(method.name()))
                || (method.name().equals("close")
                        && Term.LOCK.isIn(method.owner().simpleName()));
    }
}
