package dev.cachelint.engine.rule.local;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import java.util.List;

/** A Caffeine or Guava cache that nothing ever empties. */
public record UnboundedLocalCache(Facts facts) implements Rule {
    @Override
    public void check(Method method, Findings findings) {
        for (Operation build : facts.operations().in(method)) {
            if (build.effect() == Effect.BUILD
                    && build.call() instanceof Value.Call call
                    && isUnbounded(call.receiver(), method)
                    && !memoizes(call.argument(0))) {
                findings.report(
                        RuleId.UNBOUNDED_LOCAL_CACHE,
                        build.place(),
                        "This cache has no size bound, no expiry and no weak or soft references. It grows until the heap is full.",
                        "Add maximumSize(n), and expireAfter(JitteredExpiry.afterWrite(ttl)) if entries go stale.",
                        List.of());
            }
        }
    }

    /** A loader that asks a supplier, whatever the key, belongs to a cache of one entry. */
    private static boolean memoizes(Value loader) {
        return loader instanceof Value.Closure closure
                && closure.scope().kind() == Scope.Kind.CALLBACK
                && closure.results().size() == 1
                && closure.results().get(0) instanceof Value.Call call
                && call.meaningByName() == Meaning.INVOKE
                && call.arguments().isEmpty()
                && !Values.contains(call, part -> part instanceof Value.Handed);
    }

    /** Only for a builder that starts here, and that no other method is given. */
    private boolean isUnbounded(Value builder, Method method) {
        Value.Call start = null;
        for (Value link : Values.sources(builder)) {
            Row row =
                    link instanceof Value.Call call ? facts.resolver().clients().row(call) : null;
            if (row != null && row.effect() != Effect.VIEW) {
                return false;
            }
            if (row != null && link instanceof Value.Call call && call.meaningByName() == Meaning.NEW_BUILDER) {
                start = call;
            }
        }
        Place made = start == null ? null : start.place();
        return made != null
                && facts.resolver().trace(method).calls().stream()
                        .flatMap(call -> call.arguments().stream())
                        .noneMatch(argument -> Values.uses(argument, made) && isUnfinished(argument));
    }

    /** The builder itself, or a function such as {@code builder::maximumSize} that may go on with it. */
    private boolean isUnfinished(Value argument) {
        return argument instanceof Value.Closure
                ? !Values.contains(
                        argument, part -> part instanceof Value.Call call && Term.BUILDING.starts(call.name()))
                : !facts.resolver()
                        .clients()
                        .groups(facts.resolver().typeOf(argument))
                        .isEmpty();
    }
}
