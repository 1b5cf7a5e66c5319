package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.incremental.Revisions;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a call's receiver and arguments in the place of a method's {@code this} and parameters. */
public final class Binding {
    private final Method method;
    private final @Nullable Value receiver;
    private final List<Value> arguments;
    private Value.@Nullable Call via;
    private final Memo<Value, Value> done;

    /** With no receiver, {@code this} stays as it is. */
    public Binding(Method method, @Nullable Value receiver, List<Value> arguments) {
        this(method, receiver, arguments, Revisions.NONE);
    }

    /** For a binding that outlives an edit, and must let go of the values of earlier texts. */
    public Binding(Method method, @Nullable Value receiver, List<Value> arguments, Revisions revisions) {
        this.done = revisions.byIdentity(this::substitute, null);
        this.method = method;
        this.receiver = receiver;
        this.arguments = arguments;
    }

    /** For one of the methods that a call runs. */
    public Binding(Method method, Value.Call call) {
        this(method, call.receiver(), call.arguments());
        this.via = call;
    }

    public Value apply(Value value) {
        if (value instanceof Value.Constant || value instanceof Value.Self || value instanceof Value.Unknown) {
            return substitute(value);
        }
        return done.of(value);
    }

    public List<Value> apply(List<Value> values) {
        List<Value> bound = new ArrayList<>(values.size());
        for (Value value : values) {
            bound.add(apply(value));
        }
        return bound;
    }

    private Value substitute(Value value) {
        if (value instanceof Value.Parameter parameter) {
            return parameter.method().equals(method) ? argument(parameter.index()) : value;
        }
        if (value instanceof Value.Self self) {
            return receiver != null && self.type().equals(method.owner()) ? receiver : value;
        }
        if (value instanceof Value.Named v) return new Value.Named(v.name(), v.type(), apply(v.value()));
        if (value instanceof Value.Member v) return new Value.Member(apply(v.owner()), v.name(), v.access(), v.place());
        if (value instanceof Value.Call v)
            return new Value.Call(apply(v.receiver()), v.name(), apply(v.arguments()), v.access(), v.place(), via);
        if (value instanceof Value.Creation v) return new Value.Creation(v.type(), apply(v.arguments()), v.place());
        if (value instanceof Value.Arithmetic v)
            return new Value.Arithmetic(v.operator(), apply(v.left()), apply(v.right()), v.place());
        if (value instanceof Value.Choice v)
            return new Value.Choice(apply(v.condition()), apply(v.whenTrue()), apply(v.whenFalse()));
        if (value instanceof Value.Changed v) return new Value.Changed(apply(v.original()), apply(v.latest()));
        if (value instanceof Value.Element v) return new Value.Element(apply(v.source()), v.loop());
        if (value instanceof Value.Closure v) return new Value.Closure(apply(v.results()), v.scope());
        if (value instanceof Value.Items v) return new Value.Items(apply(v.items()));
        if (value instanceof Value.Handed v && v.call() != null) {
            return new Value.Handed((Value.Call) apply(v.call()), v.position(), v.target(), v.index(), v.scope());
        }
        if (value instanceof Value.Carried v) {
            Value.Carried bound = new Value.Carried(apply(v.initial()), v.loop(), new ArrayList<>());
            done.promise(value, bound);
            bound.updates().addAll(apply(v.updates()));
            return bound;
        }
        return value;
    }

    private Value argument(int index) {
        if (method.declaration().varargs() && index == method.parameters().size() - 1) {
            return new Value.Items(arguments.subList(Math.min(index, arguments.size()), arguments.size()));
        }
        return index < arguments.size() ? arguments.get(index) : new Value.Unknown();
    }
}
