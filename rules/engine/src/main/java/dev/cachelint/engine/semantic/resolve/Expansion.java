package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.TypeDecl;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks behind names and calls. */
final class Expansion {

    private final Resolver resolver;
    private final FieldValues fields;
    private final Memo<Value, Value> cores;
    private final Memo<Value, Optional<Value>> steps;

    Expansion(Resolver resolver) {
        this.resolver = resolver;
        this.steps = new Memo<>(resolver.limits(), value -> Optional.ofNullable(compute(value)), Optional.empty());
        this.cores = new Memo<>(resolver.limits(), this::findCore, Value.UNKNOWN);
        this.fields = new FieldValues(resolver);
    }

    Value core(Value value) {
        return cores.of(Values.bare(value));
    }

    private Value findCore(Value value) {
        Value next = value instanceof Value.Choice choice ? withoutNull(choice) : step(value);
        return next == null ? value : core(next);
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
        return value instanceof Value.Member || value instanceof Value.Call || value instanceof Value.Handed
                ? steps.of(value).orElse(null)
                : null;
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
        Meaning meaning = resolver.library(member).meaning();
        if (meaning == Meaning.TRUE || meaning == Meaning.FALSE) return new Value.Constant(meaning == Meaning.TRUE);
        Type owner = ((Reference.Foreign) reference).owner();
        return resolver.program()
                .library()
                .constant(owner.name(), member.name())
                .map(Value.Constant::new)
                .orElse(null);
    }

    private @Nullable Value call(Value.Call call) {
        if (call.meaningByName() == Meaning.CLASS_OF && core(call.receiver()) instanceof Value.Creation made) {
            return new Value.ClassObject(made.type());
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null
                && (declared.owner().is(TypeDecl.Kind.ANNOTATION)
                        || resolver.clients().row(call) != null
                        || givesData(call, declared))) {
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
            Value one = call.isMadeWithin(target)
                    ? new Value.Unknown()
                    : new Binding(target, call).apply(resolver.trace(target).result());
            result = result == null ? one : new Value.Choice(Value.UNKNOWN, result, one);
        }
        return result;
    }

    /** Following {@code orders.find(id)} or {@code row.getName()} would read half the project, and end at the database. */
    private boolean givesData(Value.Call call, Method declared) {
        Type result = declared.returnType();
        if (Beans.isData(result) || declared.hasBody()) {
            return Beans.isData(result);
        }
        Value receiver = core(call.receiver());
        boolean known = receiver instanceof Value.Self
                || receiver instanceof Value.Creation
                || receiver instanceof Value.Setting
                || receiver instanceof Value.Choice;
        return (result.name().length() == 1 && !call.arguments().isEmpty())
                || (!known
                        && resolver.program().withHeirNames(declared.owner().simpleName()).stream()
                                .filter(heir -> resolver.program().mayDeclare(heir, call.name()))
                                .skip(2)
                                .findAny()
                                .isPresent());
    }

    /** The result of a lambda that is called where it can be seen. */
    private @Nullable Value invoked(Value.Call call) {
        return call.meaningByName() == Meaning.INVOKE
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
                    return new Binding(target, call).apply(inner.argument(handed.index()));
                }
            }
        }
        return null;
    }
}
