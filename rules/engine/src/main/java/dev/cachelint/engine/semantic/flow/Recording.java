package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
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
    final List<Trace.Exit> exits = new ArrayList<>();
    final List<Scope> branches = new ArrayList<>();
    Scope scope = new Scope(null, Scope.Kind.METHOD, null, Value.UNKNOWN, null);
    int order;

    Recording(Method method) {
        this.method = method;
        this.self = new Value.Self(method.owner(), false);
    }

    Place place(Expr expr) {
        return new Place(method, expr, scope, ++order);
    }

    Scope enter(Scope.Kind kind, @Nullable Object fork, Value subject) {
        return enter(kind, fork, subject, method.declaration().span());
    }

    Scope enter(Scope.Kind kind, @Nullable Object fork, Value subject, Span header) {
        scope = new Scope(scope, kind, fork, subject, place(new Expr.Other(header)));
        if (kind == Scope.Kind.BRANCH) {
            branches.add(scope);
        }
        return scope;
    }

    void exit(@Nullable Value value, Stmt statement) {
        exits.add(new Trace.Exit(value, place(new Expr.Other(statement.span())), statement instanceof Stmt.Throw));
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
        stores.add(new Trace.Store(name, isField, type, value));
    }

    Trace finish(Value result) {
        return new Trace(calls, creations, arithmetic, tests, stores, indexes, exits, branches, result);
    }
}
