package dev.cachelint.engine.analysis.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.Operations;
import dev.cachelint.engine.analysis.operation.WriteReply;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds hand-made locks among NX writes, and the deletes that release them. */
public final class Locks {

    private final Resolver resolver;
    private final Operations operations;
    private final Memo<Operation, Boolean> known;

    public Locks(Resolver resolver, Operations operations) {
        this.resolver = resolver;
        this.operations = operations;
        this.known = resolver.revisions().memo(this::showsLock);
    }

    /** Whether this method, or a wrapper under it, shows the NX write to be a lock. */
    public boolean isHandMade(Operation operation) {
        return operation.effect() == Effect.SET_IF_ABSENT && known.of(operation);
    }

    private boolean showsLock(Operation operation) {
        Operation inner = operation.inner();
        return ((inner != null && isHandMade(inner))
                        || (isNamedLock(operation) && !isToggleOrClaim(operation) && !isMark(operation))
                        || isUsedAsLock(operation))
                && !isLockOut(operation);
    }

    /** Whether the key, the method or the result is called a lock. */
    public boolean isNamedLock(Operation operation) {
        List<String> names = new ArrayList<>(operation.key().spellings());
        operation.key().wildcards().forEach(wildcard -> names.add(wildcard.name()));
        // People call the reply "locked" also where the key marks a message as handled.
        if (names.stream().noneMatch(Term.ONCE_ONLY::isIn) && !isDeletedOnly(operation, Locks::isInCatch)) {
            usesOfReply(operation, Trace.Store.class).forEach(store -> names.add(store.name()));
        }
        // A method that takes a lock may write other keys too.
        Method method = operation.method();
        if (!operation.key().hasBusinessWord()
                || Values.uses(resolver.trace(method).result(), operation.place())) {
            names.add(method.name());
            names.add(method.owner().simpleName());
        }
        return names.stream().anyMatch(Term.LOCK::isIn);
    }

    /** Whatever its key is called: a toggle, or a claim that only a failure takes back. */
    private boolean isToggleOrClaim(Operation write) {
        return isDeletedOnly(write, delete -> takesBack(write, delete))
                && resolver.trace(write.method()).calls().stream()
                        .noneMatch(call -> call.place().scope().isIn(Scope.Kind.FINALLY));
    }

    /** Whatever its key is called: the method's last act, whose reply nobody reads, and which another request lifts. */
    private boolean isMark(Operation write) {
        return write.key().hasBusinessWord()
                && !write.key().isOpen()
                && onSameKey(write, Effect.DELETE).isEmpty()
                && Stream.of(Trace.Test.class, Trace.Exit.class, Trace.Store.class)
                        .allMatch(use -> usesOfReply(write, use).isEmpty())
                && resolver.trace(write.method())
                        .callsAfter(write.place().order())
                        .isEmpty()
                && operations.onKeysLike(write.key()).stream().anyMatch(other -> other.effect() == Effect.DELETE);
    }

    private <T> List<T> usesOfReply(Operation write, Class<T> kind) {
        return resolver.dependentsIn(write.method()).of(write.place(), kind);
    }

    /** Whether its method deletes the key, and each time in this way. */
    private boolean isDeletedOnly(Operation write, Predicate<Operation> way) {
        List<Operation> deletes = onSameKey(write, Effect.DELETE);
        return !deletes.isEmpty() && deletes.stream().allMatch(way);
    }

    /** A claim is taken back where the work threw, and a toggle where the write lost. */
    private boolean takesBack(Operation write, Operation delete) {
        return isInCatch(delete) || WriteReply.followsLoss(write, delete, resolver);
    }

    private static boolean isInCatch(Operation delete) {
        return delete.place().scope().isIn(Scope.Kind.CATCH);
    }

    /** Taken, tested, and deleted when the work is done. */
    private boolean isUsedAsLock(Operation write) {
        return write.key().spellings().stream().noneMatch(Term.ONCE_ONLY::isIn)
                && !Term.ONCE_ONLY.isIn(write.method().owner().simpleName())
                && onSameKey(write, Effect.DELETE).stream().anyMatch(delete -> followsWork(write, delete))
                && !usesOfReply(write, Trace.Test.class).isEmpty();
    }

    private boolean followsWork(Operation acquire, Operation delete) {
        Scope scope = delete.place().scope();
        return acquire.place().reaches(delete.place())
                && !takesBack(acquire, delete)
                && scope.guardsSince(acquire.place()).stream()
                        .noneMatch(guard -> isFailureOfWork(guard, acquire, scope));
    }

    /** A test of anything but the lock, unless it is an early exit that the delete comes after. */
    private boolean isFailureOfWork(Value guard, Operation acquire, Scope delete) {
        return operations.onSameKey(acquire).stream().noneMatch(own -> Values.uses(guard, own.place()))
                && delete.isArmOf(guard)
                && Values.names(guard).stream().noneMatch(Term.LOCK::isIn);
    }

    /** A locked account guards no work: others look whether the key is there, and its writer does not care who won. */
    private boolean isLockOut(Operation write) {
        boolean heeded = !usesOfReply(write, Trace.Test.class).isEmpty()
                || (!usesOfReply(write, Trace.Exit.class).isEmpty()
                        && !Term.LOCKED_OUT.isIn(write.key().pattern()));
        return !heeded
                && operations.onKeysLike(write.key()).stream()
                        .anyMatch(read -> (read.effect().reads() || read.effect() == Effect.READ_TTL)
                                && !read.method().equals(write.method())
                                && !releases(read.method()));
    }

    /** The operations with this effect that the same method has on the same key. */
    public List<Operation> onSameKey(Operation operation, Effect effect) {
        return operations.onSameKey(operation).stream()
                .filter(other -> other.effect() == effect)
                .toList();
    }

    /** The operations of the same class whose keys have the same pattern. */
    public Stream<Operation> alikeInClass(Operation operation) {
        return operation.method().owner().code().stream()
                .flatMap(method -> operations.in(method).stream())
                .filter(other -> other.key().pattern().equals(operation.key().pattern()));
    }

    /** The reads of a lock that decide whether it is deleted. */
    public List<Operation> ownerReads(Operation delete) {
        return onSameKey(delete, Effect.GET).stream()
                .filter(read -> delete.place().dependsOn(read.place()))
                .toList();
    }

    /** The acquisition that a delete undoes: in its method, on a key of its kind, or in its class's lock method. */
    public Optional<Operation> releasedBy(Operation delete) {
        Stream<Operation> candidates = operations.onSameKey(delete).stream();
        if (delete.key().hasBusinessWord() || isNamedLock(delete)) {
            candidates = Stream.concat(candidates, operations.onKeysLike(delete.key()).stream());
        }
        if (releases(delete.method())) {
            candidates = Stream.concat(candidates, alikeInClass(delete));
        }
        return candidates.filter(this::isHandMade).findFirst();
    }

    public static boolean acquires(Operation operation) {
        Effect effect = operation.effect();
        return effect == Effect.TRY_LOCK || effect == Effect.AWAIT_LOCK || effect == Effect.SET_IF_ABSENT;
    }

    /** Whether it only finds a lock, or asks whether anyone holds it. */
    public static boolean onlyLooks(Effect effect) {
        return effect == Effect.LOCK || effect == Effect.IS_LOCKED || effect == Effect.EXISTS;
    }

    /** Redisson's {@code unlock} refuses a thread that is not the holder; a delete asks nobody. */
    public static boolean throwsForOthers(Operation release) {
        return release.effect() == Effect.UNLOCK
                && !Term.FORCED.isIn(Values.nameOf(release.origin().call()));
    }

    public static boolean releases(Method method) {
        return Term.RELEASE.isIn(method.name())
                || (Term.REMOVING.isIn(method.name()) && Term.LOCK.isIn(method.name()))
                || (Term.CLOSING.has(method.name())
                        && Term.LOCK.isIn(method.owner().simpleName()));
    }
}
