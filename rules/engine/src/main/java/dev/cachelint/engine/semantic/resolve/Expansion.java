package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.incremental.Memo;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Objects;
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
        this.steps = resolver.memo(value -> Optional.ofNullable(compute(value)), Optional.empty());
        this.cores = resolver.memo(this::findCore, Value.UNKNOWN);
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
        return value instanceof Value.Member
                        || value instanceof Value.Call
                        || value instanceof Value.Handed
                        || value instanceof Value.Element
                ? steps.of(value).orElse(null)
                : null;
    }

    private @Nullable Value compute(Value value) {
        return value instanceof Value.Member member
                ? member(member)
                : value instanceof Value.Call call
                        ? call(call)
                        : value instanceof Value.Element element ? anyConstant(element) : handed((Value.Handed) value);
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
        if (call.meaningByName() == Meaning.MAP && resolver.means(call, Meaning.MAP_ONE)) {
            return mapped(call);
        }
        Method declared = resolver.callees().declared(call);
        if (declared != null
                && (declared.owner().is(TypeDecl.Kind.ANNOTATION)
                        || resolver.clients().row(call) != null
                        || givesData(call, declared)
                        || isOverriddenByConstant(declared))) {
            return null;
        }
        List<Method> targets = resolver.callees().targets(call);
        if (targets.isEmpty()) {
            Field field = resolver.callees().gotten(call);
            return field != null ? fields.of(field, call.receiver()) : invoked(call);
        }
        Value result = null;
        for (Method target : targets) {
            // Recursion adds nothing that the other branches do not show, nor does each order of some decorators.
            Value one = call.isMadeWithin(target) || (resolver.callees().decoratedBy(call) != null && decorates(target))
                    ? new Value.Unknown()
                    : new Binding(target, call).apply(resolver.trace(target).result());
            result = result == null ? one : new Value.Choice(Value.UNKNOWN, result, one);
        }
        return result;
    }

    /** The body of an enum constant is not followed, and the enum's own method does not speak for it. */
    private static boolean isOverriddenByConstant(Method declared) {
        return declared.owner().declaration().constants().stream()
                .map(TypeDecl.EnumConstant::body)
                .anyMatch(body -> body != null && body.declares(declared.name()));
    }

    private boolean decorates(Method method) {
        return method.mentions(method.name())
                && resolver.trace(method).calls().stream()
                        .anyMatch(call -> resolver.callees().decoratedBy(call) != null);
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

    /** The x of {@code Optional.ofNullable(x).filter(..)}. */
    private Value held(Value optional) {
        Value bare = Values.bare(optional);
        return bare instanceof Value.Call
                        && resolver.means(bare, Meaning.SAME)
                        && resolver.typeOf(bare).is(TypeGroup.CONTAINER)
                ? held(resolver.library(bare).operand(0))
                : bare instanceof Value.Call call && resolver.means(call, Meaning.MAP_ONE) && step(call) != null
                        ? Objects.requireNonNull(step(call))
                        : optional;
    }

    /** {@code optional.map(Duration::ofMinutes)} passes what it holds, and {@code optional.map(Spec::getTtl)} asks it. */
    private @Nullable Value mapped(Value.Call map) {
        Value result = Values.bare(map.argument(0)) instanceof Value.Closure function
                        && function.results().size() == 1
                ? function.results().get(0)
                : null;
        if (!(result instanceof Value.Call named && named.place().expr() instanceof Expr.MethodRef)) {
            return result;
        }
        Value held = held(map.receiver());
        Value.Call passing = new Value.Call(
                named.receiver(), named.name(), List.of(held), named.access(), named.place(), named.via());
        boolean passes = !(core(named.receiver()) instanceof Value.TypeName)
                || resolver.callees().declared(passing) != null
                || resolver.library(passing).fact().isStatic();
        return passes
                ? passing
                : new Value.Call(
                        new Value.Named("", resolver.typeOf(named.receiver()), held),
                        named.name(),
                        List.of(),
                        named.access(),
                        named.place(),
                        named.via());
    }

    /** {@code for (CacheType type : CacheType.values())} is any one of the constants. */
    private @Nullable Value anyConstant(Value.Element element) {
        Value source = Values.bare(element.source());
        while (source instanceof Value.Call call
                && call.meaningByName() != Meaning.CONSTANTS
                && call.meaningByName() != Meaning.MAP) {
            source = Values.bare(Words.isTypeLike(Values.nameOf(call.receiver())) ? call.argument(0) : call.receiver());
        }
        if (!(source instanceof Value.Call values
                && values.meaningByName() == Meaning.CONSTANTS
                && Words.isTypeLike(Values.nameOf(values.receiver()))
                && resolver.receiverType(values) instanceof SourceType type)) {
            return null;
        }
        return type.declaration().constants().stream()
                .map(constant -> resolver.trace(Objects.requireNonNull(type.constant(constant.name())))
                        .result())
                .reduce((one, other) -> new Value.Choice(Value.UNKNOWN, one, other))
                .orElse(null);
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
        if (call != null
                && ((call.meaningByName() == Meaning.MAP && resolver.means(call, Meaning.MAP_ONE))
                        || resolver.means(call, Meaning.WITH_ONE))) {
            return held(call.receiver());
        }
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
