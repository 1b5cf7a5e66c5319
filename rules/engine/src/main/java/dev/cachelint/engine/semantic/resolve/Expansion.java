package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks behind names and calls. */
final class Expansion {
    private static final int MAX_CHAIN = 64;

    private final Resolver resolver;
    private final FieldValues fields;
    private final IdentityHashMap<Value, Optional<Value>> steps = new IdentityHashMap<>();

    Expansion(Resolver resolver) {
        this.resolver = resolver;
        this.fields = new FieldValues(resolver);
    }

    Value core(Value value) {
        Value at = value;
        for (int i = 0; i < MAX_CHAIN; i++) {
            Value next = at instanceof Value.Choice choice ? withoutNull(choice) : step(at);
            if (next == null) {
                break;
            }
            at = next;
        }
        return at;
    }

    private static @Nullable Value withoutNull(Value.Choice choice) {
        return Values.isNull(choice.whenTrue())
                ? choice.whenFalse()
                : Values.isNull(choice.whenFalse()) ? choice.whenTrue() : null;
    }

    @Nullable
    Value step(Value value) {
        if (value instanceof Value.Named named) return named.value();
        if (value instanceof Value.Changed changed) return changed.original();
        if (value instanceof Value.Stored stored) return stored.value();
        if (!(value instanceof Value.Member || value instanceof Value.Call || value instanceof Value.Handed)) {
            return null;
        }
        Optional<Value> known = steps.get(value);
        if (known == null) {
            steps.put(value, Optional.empty());
            known = resolver.budget().spend(() -> Optional.ofNullable(compute(value)), Optional.empty());
            steps.put(value, known);
        }
        return known.orElse(null);
    }

    private @Nullable Value compute(Value value) {
        return value instanceof Value.Member member
                ? member(member)
                : value instanceof Value.Call call ? call(call) : handed((Value.Handed) value);
    }

    private @Nullable Value member(Value.Member member) {
        Reference reference = resolver.reference(member);
        if (reference instanceof Reference.ToField field) return fields.of(field.field(), member.owner());
        if (reference instanceof Reference.ToType type) return new Value.TypeName(type.type());
        if (reference instanceof Reference.ToEnumConstant constant)
            return resolver.trace(constant.creation()).result();
        Type owner = ((Reference.Foreign) reference).owner();
        return resolver.program()
                .library()
                .constant(owner.name(), member.name())
                .map(Value.Constant::new)
                .orElse(null);
    }

    private @Nullable Value call(Value.Call call) {
        if (call.name().equals("getClass") && core(call.receiver()) instanceof Value.Creation made) {
            return new Value.ClassObject(made.type());
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null
                && (declared.owner().is(TypeDecl.Kind.ANNOTATION)
                        || resolver.clients().row(call) != null)) {
            return null;
        }
        List<Method> targets = resolver.callees().targets(call);
        if (targets.isEmpty()) {
            Field field = resolver.callees().gotten(call);
            return field != null ? fields.of(field, call.receiver()) : invoked(call);
        }
        Value result = null;
        for (Method target : targets) {
            // Recursion adds nothing that the other branches do not show.
            Value one = target.equals(call.place().method())
                    ? new Value.Unknown()
                    : new Binding(target, call.receiver(), call.arguments())
                            .apply(resolver.trace(target).result());
            result = result == null ? one : new Value.Choice(Value.UNKNOWN, result, one);
        }
        return result;
    }

    /** The result of a lambda that is called where it can be seen. */
    private @Nullable Value invoked(Value.Call call) {
        boolean invokes = call.name().equals("get")
                || call.name().startsWith("getAs")
                || call.name().startsWith("apply");
        return invokes
                        && core(call.receiver()) instanceof Value.Closure closure
                        && closure.results().size() == 1
                ? closure.results().get(0)
                : null;
    }

    /** What the method that was given the lambda passes to it. */
    private @Nullable Value handed(Value.Handed handed) {
        Value.Call call = handed.call();
        for (Method target :
                call == null ? List.<Method>of() : resolver.callees().targets(call)) {
            for (Value.Call inner : resolver.trace(target).calls()) {
                if (call != null
                        && Values.bare(inner.receiver()) instanceof Value.Parameter parameter
                        && parameter.index() == handed.position()
                        && handed.index() < inner.arguments().size()) {
                    return new Binding(target, call.receiver(), call.arguments()).apply(inner.argument(handed.index()));
                }
            }
        }
        return null;
    }
}
