package dev.cachelint.engine.fix;

import dev.cachelint.engine.amount.Amount;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.program.Method;
import dev.cachelint.engine.program.Program;
import dev.cachelint.engine.resolve.Resolver;
import dev.cachelint.engine.rule.Facts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The code that fixes look at: what the analysis knows of it, and its syntax. */
final class Subject {
    private final Facts facts;
    private final Map<Method, Outline> outlines = new HashMap<>();

    Subject(Facts facts) {
        this.facts = facts;
    }

    Facts facts() {
        return facts;
    }

    Resolver resolver() {
        return facts.resolver();
    }

    Program program() {
        return facts.resolver().program();
    }

    Amount amount(Value value) {
        return facts.amounts().of(value);
    }

    Outline outline(Method method) {
        return outlines.computeIfAbsent(
                method, absent -> new Outline(method, resolver().trace(method)));
    }

    /** The commands that one call stands for. */
    List<Operation> operationsAt(Place place) {
        return facts.operations().at(place);
    }

    /** The client that a call is made on, behind views such as {@code opsForValue()}. */
    Value clientOf(Value.Call call) {
        return Values.bare(call.receiver()) instanceof Value.Call view
                        && resolver().clients().row(view) != null
                ? clientOf(view)
                : call.receiver();
    }

    Rewrite rewrite(Method method) {
        return new Rewrite(method.owner(), program().codebase().dependencies().apply(method.file()));
    }
}
