package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.syntax.TypeRef;
import java.util.List;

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
        Value result) {
    /**
     * A condition.
     *
     * @param diverts whether it decides on a jump, a return or another round
     * @param rejects whether one of its arms ends in a throw
     */
    public record Test(Value condition, Scope scope, int order, boolean diverts, boolean rejects) {}

    public record Store(String name, boolean isField, TypeRef type, Value value, int index) {}
}
