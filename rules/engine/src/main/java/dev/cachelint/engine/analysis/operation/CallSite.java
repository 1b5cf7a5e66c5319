package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;

/** A call that may run a method, and what it puts in the place of that method's parameters. Compared by identity. */
final class CallSite {
    private final Value.Call call;
    private final Binding binding;

    CallSite(Value.Call call, Method callee, Revisions revisions) {
        this.call = call;
        this.binding = new Binding(callee, call.receiver(), call.arguments(), revisions);
    }

    Value.Call call() {
        return call;
    }

    Binding binding() {
        return binding;
    }
}
