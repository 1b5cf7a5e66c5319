package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.source.SourceFile;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Each method's trace, made when first asked for. */
public final class Traces {
    private final Map<Method, Trace> traces = new HashMap<>();

    private final Map<Method, Dependents> dependents = new HashMap<>();

    public Dependents dependentsIn(Method method) {
        return dependents.computeIfAbsent(method, absent -> new Dependents(of(method)));
    }

    /** Also drops the traces of expressions outside methods, some of which are made anew for each question. */
    public void forget(Set<SourceFile> files) {
        traces.keySet().removeIf(method -> !method.isWritten() || files.contains(method.file()));
        dependents.keySet().retainAll(traces.keySet());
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
