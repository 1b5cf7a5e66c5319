package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Whether code runs on one node at a time. A monitor or a JDK lock does not hold the other nodes back. */
final class MutualExclusion {
    private final Facts facts;
    private final Set<Method> asked = new HashSet<>();

    MutualExclusion(Facts facts) {
        this.facts = facts;
    }

    /** Whether a distributed lock or a {@code WATCH} comes before the place, here or in every caller. */
    boolean covers(Place place) {
        Method method = place.method();
        if (isLockedByAspect(method)
                || facts.operations().in(method).stream()
                        .anyMatch(each -> each.place().order() < place.order() && excludes(each))
                || facts.resolver().trace(method).calls().stream().anyMatch(call -> locks(call, place))) {
            return true;
        }
        if (!asked.add(method)) {
            return true;
        }
        List<Value.Call> calls = facts.operations().callsOf(method);
        return !calls.isEmpty() && calls.stream().allMatch(call -> covers(call.place()));
    }

    private static boolean isLockedByAspect(Method method) {
        return method.declaration().modifiers().annotations().stream()
                .anyMatch(each -> Term.LOCK.isIn(each.simpleName()));
    }

    private boolean excludes(Operation operation) {
        return switch (operation.effect()) {
            case LOCK, TRY_LOCK, AWAIT_LOCK, WATCH -> true;
            case SET_IF_ABSENT -> facts.locks().isHandMade(operation);
            default -> false;
        };
    }

    /** For a lock whose source is absent: {@code locks.acquire(key)} before the place, or {@code withLock(key, work)} round it. */
    private boolean locks(Value.Call call, Place place) {
        boolean named = call.place().order() < place.order()
                ? Term.ACQUIRING.has(call.name())
                        && (Term.LOCK.isIn(call.name()) || Term.LOCK.isIn(Values.nameOf(call.receiver())))
                : (Term.LOCK.isIn(call.name()) || Term.LOCK.isIn(Values.nameOf(call.receiver())))
                        && call.arguments().stream()
                                .anyMatch(work -> work instanceof Value.Closure closure
                                        && !closure.scope().equals(call.place().scope())
                                        && place.scope().isWithin(closure.scope()));
        return named
                && Stream.of(call.receiver(), facts.resolver().core(call.receiver()))
                        .noneMatch(lock -> facts.resolver().typeOf(lock).is(TypeGroup.JVM_LOCK));
    }
}
