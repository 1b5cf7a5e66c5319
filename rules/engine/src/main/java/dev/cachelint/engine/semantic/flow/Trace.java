package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a method does, in the order it does it.
 *
 * @param tests the conditions of its branches and loops
 * @param stores assignments and initializations
 * @param indexes what it uses as array indexes
 * @param result what it returns
 */
public record Trace(
        List<Value.Call> calls,
        List<Value.Creation> creations,
        List<Value.Arithmetic> arithmetic,
        List<Test> tests,
        List<Store> stores,
        List<Value> indexes,
        List<Exit> exits,
        List<Scope> branches,
        Value result) {
    /**
     * A condition.
     *
     * @param diverts whether it decides on a jump, a return or another round
     *
     */
    public record Test(Value condition, Scope scope, int order, boolean diverts) {}

    /** A return or a throw, in the method or in a lambda of it. A bare return has no value. */
    public record Exit(@Nullable Value value, Place place, boolean isThrow) {}

    /** The calls in a scope. */
    public List<Value.Call> callsIn(Scope scope) {
        return callsAfter(scope.order()).stream()
                .takeWhile(call -> call.place().scope().isWithin(scope))
                .toList();
    }

    public List<Value.Call> callsAfter(int order) {
        return after(calls, Value.Call::place, order);
    }

    public List<Exit> exitsIn(Scope scope) {
        return after(exits, Exit::place, scope.order()).stream()
                .takeWhile(exit -> exit.place.scope().isWithin(scope))
                .toList();
    }

    private static <T> List<T> after(List<T> all, Function<T, Place> place, int order) {
        int low = 0;
        for (int high = all.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (place.apply(all.get(middle)).order() <= order) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return all.subList(low, all.size());
    }

    public record Store(String name, boolean isField, TypeRef type, Value value) {}
}
