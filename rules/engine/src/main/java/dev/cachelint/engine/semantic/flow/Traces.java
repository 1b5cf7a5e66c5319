package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.program.Method;
import java.util.HashMap;
import java.util.Map;

/** Each method's trace, made when first asked for. */
public final class Traces {
    private final Map<Method, Trace> traces = new HashMap<>();

    private final Map<Method, Dependents> dependents = new HashMap<>();

    public Dependents dependentsIn(Method method) {
        return dependents.computeIfAbsent(method, absent -> new Dependents(of(method)));
    }

    public Trace of(Method method) {
        Trace trace = traces.get(method);
        if (trace == null) {
            trace = new StatementTracer(method).trace();
            traces.put(method, trace);
        }
        return trace;
    }
}
