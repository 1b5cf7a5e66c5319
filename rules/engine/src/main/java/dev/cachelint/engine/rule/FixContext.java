package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Program;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The code that fixes look at: what the analysis knows of it, and its syntax. */
public final class FixContext {
    private final Facts facts;
    private final Map<Method, Outline> outlines = new HashMap<>();

    FixContext(Facts facts) {
        this.facts = facts;
    }

    public Facts facts() {
        return facts;
    }

    public Resolver resolver() {
        return facts.resolver();
    }

    public Program program() {
        return facts.resolver().program();
    }

    public Amount amount(Value value) {
        return facts.amounts().of(value);
    }

    public Outline outline(Method method) {
        return outlines.computeIfAbsent(
                method, absent -> new Outline(method, resolver().trace(method)));
    }

    /** The commands that one call stands for. */
    public List<Operation> operationsAt(Place place) {
        return facts.operations().at(place);
    }

    public Client client(Operation operation) {
        return new Client(facts, operation);
    }

    public Rewrite rewrite(Method method) {
        return new Rewrite(method.owner(), program().codebase().dependencies().apply(method.file()));
    }
}
