package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of one pass over a method. */
final class Recording {
    final Method method;
    final Value self;
    final Variables variables = new Variables();
    final List<Value.Call> calls = new ArrayList<>();
    final List<Value.Creation> creations = new ArrayList<>();
    final List<Value.Arithmetic> arithmetic = new ArrayList<>();
    final List<Trace.Test> tests = new ArrayList<>();
    final List<Trace.Store> stores = new ArrayList<>();
    final List<Value> indexes = new ArrayList<>();
    Scope scope = new Scope(null, Scope.Kind.METHOD, null, Value.UNKNOWN, null);
    int order;

    Recording(Method method) {
        this.method = method;
        this.self = new Value.Self(method.owner());
    }

    Place place(Expr expr) {
        return new Place(method, expr, scope, ++order);
    }

    Scope enter(Scope.Kind kind, @Nullable Object fork, Value subject) {
        scope = new Scope(
                scope,
                kind,
                fork,
                subject,
                place(new Expr.Other(method.declaration().span())));
        return scope;
    }

    Value not(Value condition, Expr at) {
        return new Value.Arithmetic(Operator.NOT, condition, Value.NULL, place(at));
    }

    @Nullable
    Type resolve(TypeRef written) {
        return written.equals(TypeRef.INFERRED) ? null : method.owner().resolve(written);
    }

    void declare(Variable variable, Value value) {
        variables.declare(variable.name(), variable.type(), resolve(variable.type()), value);
    }

    void store(String name, boolean isField, TypeRef type, Value value) {
        stores.add(new Trace.Store(name, isField, type, value, stores.size()));
    }

    Trace finish(Value result) {
        return new Trace(calls, creations, arithmetic, tests, stores, indexes, result);
    }
}
