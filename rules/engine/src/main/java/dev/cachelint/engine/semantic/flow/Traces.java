package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;

/** Each method's trace, made when first asked for. */
public final class Traces {
    private final Memo<Method, Trace> traces;
    private final Memo<Method, Dependents> dependents;

    public Traces(Revisions revisions) {
        traces = revisions.memo(method -> new StatementTracer(method).trace());
        dependents = revisions.memo(method -> new Dependents(of(method)));
    }

    public Trace of(Method method) {
        return traces.of(method);
    }

    public Dependents dependentsIn(Method method) {
        return dependents.of(method);
    }
}
