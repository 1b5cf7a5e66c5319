package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** How far up the callers an operation goes: for as long as one of them can change what a rule makes of it. */
record Travel(Resolver resolver, OperationIndex operations) {
    /** Whether a caller chooses the TTL, or words of the key. */
    boolean isOpen(Operation operation) {
        Key key = operation.key();
        return operation.leavesTtlOpen()
                || key.isOpen()
                || (!key.hasBusinessWord()
                        && !key.has(Key.Kind.CONSTANT)
                        && key.wildcards().stream()
                                .anyMatch(wildcard -> wildcard.kind() == Key.Kind.VARIABLE
                                        && Values.bare(wildcard.value()) instanceof Value.Parameter parameter
                                        && resolver.kindOf(parameter) != Role.Kind.OBJECT));
    }

    /** Once its key and TTL are settled, an operation goes one class further, and only to meet its other half. */
    boolean seeksOtherHalf(Operation operation) {
        Operation below = operation.path().stream()
                .filter(step -> !step.method().owner().equals(operation.method().owner()))
                .findFirst()
                .orElse(null);
        if (below != null && !isOpen(below) && !onlyForwards(operation.method())) {
            return false;
        }
        boolean returned = isReturned(operation);
        return switch (operation.effect()) {
            case GET, EXISTS ->
                returned && isElsewhere(operation, other -> other.effect().writes());
            case SCRIPT ->
                returned
                        && Stream.concat(Stream.of(operation.method().name()), operation.key().spellings().stream())
                                .anyMatch(Term.LOCK::isIn);
            case TRY_LOCK, IS_LOCKED, IS_HELD, CACHE_TTL, LOCAL_TTL -> returned;
            case LOCK -> returned || !operation.key().hasBusinessWord();
            case UNLOCK ->
                !isHere(operation, other -> other.effect() == Effect.TRY_LOCK || other.effect() == Effect.AWAIT_LOCK);
            case MULTI, EXEC -> true;
            case SET_IF_ABSENT ->
                (returned || !operation.key().family().isEmpty())
                        && !isHere(operation, other -> other.effect() == Effect.DELETE);
            case DELETE -> isElsewhere(operation, other -> other.effect() == Effect.SET_IF_ABSENT);
            case EXPIRE ->
                isElsewhere(operation, other -> other.effect().writes() && !other.expires())
                        || isHere(operation, this::lacksContext);
            default ->
                operation.effect().writes()
                        && (lacksContext(operation)
                                || (!operation.expires()
                                        && isElsewhere(operation, other -> other.effect() == Effect.EXPIRE)));
        };
    }

    /** A port or an adapter, which calls nothing but the cache. */
    private boolean onlyForwards(Method method) {
        return resolver.trace(method).calls().stream()
                .allMatch(call -> !operations.at(call.place()).isEmpty()
                        || (call.access() == Value.Access.EXPLICIT
                                && (!(Values.bare(call.receiver()) instanceof Value.Member bean)
                                        || Words.isTypeLike(bean.name())
                                        || Term.LOCAL_WORK.isIn(bean.name()))));
    }

    private boolean isReturned(Operation operation) {
        return Values.uses(resolver.trace(operation.method()).result(), operation.place());
    }

    /** A write that stores what a caller made, or one in a helper, whose callers may have read the key or opened MULTI. */
    private boolean lacksContext(Operation write) {
        return write.effect().writes()
                && !isHere(write, other -> other.effect().reads())
                && (isHelper(write)
                        || (!write.key().family().isEmpty()
                                && Values.sources(
                                                write.command().value(),
                                                part -> part instanceof Value.Call call
                                                        && Term.QUERYING.starts(call.name()))
                                        .stream()
                                        .anyMatch(Value.Parameter.class::isInstance)));
    }

    /** The private method in which the key and the TTL are settled. */
    private boolean isHelper(Operation operation) {
        return operation.method().isPrivate()
                && (operation.inner() == null
                        || isOpen(operation.inner())
                        || !operation.key().family().isEmpty());
    }

    private boolean isHere(Operation operation, Predicate<Operation> half) {
        return operations.onSameKey(operation).stream().anyMatch(half);
    }

    private boolean isElsewhere(Operation operation, Predicate<Operation> half) {
        return !isHere(operation, half)
                && (isHelper(operation)
                        || operations.inFamily(operation.key().family()).stream()
                                .anyMatch(half));
    }
}
