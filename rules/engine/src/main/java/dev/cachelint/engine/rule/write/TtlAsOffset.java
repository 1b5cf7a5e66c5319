package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import java.util.List;

/** Spring's {@code set(key, value, number)}, which is SETRANGE. */
public record TtlAsOffset(Facts facts) implements Rule {

    @Override
    public void check(Method method, Findings findings) {
        for (Operation write : facts.operations().in(method)) {
            int index = write.command().row().indexOf(Role.OFFSET);
            if (index >= 0
                    && write.inner() == null
                    && write.call() instanceof Value.Call call
                    && !isMeantAsOffset(call.argument(index), method)
                    && !write.outermost().stream()
                            .allMatch(use -> isMeantAsOffset(passedBy(use, index), use.method()))) {
                Amount number = facts.amounts().of(call.argument(index));
                String padding = number.isPositive() && number.range().isSingle()
                        ? (long) number.range().min() + " zero bytes"
                        : "zero bytes";
                findings.report(
                        RuleId.TTL_AS_OFFSET,
                        write.place(),
                        "With a bare number this set is SETRANGE. It puts " + padding
                                + " before the value, and sets no TTL.",
                        "Pass a Duration, such as Ttl.atMost(duration).next(), or use ExpiringWrites.set(key, value, ttl).",
                        List.of(),
                        context -> new OffsetFix(context).of(write));
            }
        }
    }

    /** The client call's argument, as a caller of its wrappers gave it. */
    private static Value passedBy(Operation use, int index) {
        if (!(use.call() instanceof Value.Call call)) {
            return Value.UNKNOWN;
        }
        Operation inner = use.inner();
        return inner == null
                ? call.argument(index)
                : new Binding(inner.method(), call.receiver(), call.arguments()).apply(passedBy(inner, index));
    }

    private boolean isMeantAsOffset(Value number, Method method) {
        Amount amount = facts.amounts().of(number);
        return (amount.isKnown() && amount.range().max() == 0)
                || Term.RANGED.isIn(method.name())
                || (amount.draws().isEmpty()
                        && Values.contains(number, part -> Term.POSITION.isIn(Values.nameOf(part))));
    }
}
