package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Scope.Kind;
import dev.cachelint.engine.semantic.flow.Value.Access;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.MethodDecl;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.TypeDecl;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns expressions into values. */
final class ExpressionTracer {

    private final Recording recording;
    private final Variables variables;
    private final StatementTracer statements;

    ExpressionTracer(Recording recording, StatementTracer statements) {
        this.recording = recording;
        this.variables = recording.variables;
        this.statements = statements;
    }

    void declare(Variable variable) {
        Expr initializer = variable.initializer();
        Value value = initializer == null ? Value.NULL : towards(variable.type(), initializer);
        recording.declare(variable, value);
        recording.store(variable.name(), false, variable.type(), value);
    }

    /** A call made for its effect changes the local variable that it is made on. */
    void forEffect(Expr expr) {
        Value value = value(expr);
        Expr root = expr;
        while (root instanceof Expr.Call call && call.target() != null) {
            root = Trees.withoutParens(call.target());
        }
        Variables.Slot slot = root instanceof Expr.Name name ? variables.local(name.name()) : null;
        if (slot != null && value instanceof Value.Call) {
            change(slot, value);
        }
        if (expr instanceof Expr.Call call && value instanceof Value.Call made && made.access() == Access.IMPLICIT) {
            call.arguments().forEach(this::lend);
        }
    }

    /** The variables that it was copied from hold the same object. */
    private void change(Variables.Slot slot, Value latest) {
        Value original = Variables.original(slot.value);
        variables.set(slot, new Value.Changed(original, latest));
        for (Value at = original; at instanceof Value.Named copied; at = Variables.original(copied.value())) {
            Variables.Slot source = variables.local(copied.name());
            if (source != null && Values.same(Values.bare(source.value), Values.bare(original))) {
                variables.set(source, new Value.Changed(Variables.original(source.value), latest));
            }
        }
    }

    /** A helper may append anything to a StringBuilder, and give any TTL to the options of a SET. */
    private void lend(Expr argument) {
        Variables.Slot slot =
                Trees.withoutParens(argument) instanceof Expr.Name name ? variables.local(name.name()) : null;
        Type type = slot == null ? null : slot.type != null ? slot.type : statedType(slot.value);
        String change = type == null
                ? null
                : type.is(TypeGroup.TEXT_BUILDER)
                        ? named(Meaning.APPEND)
                        : type.is(TypeGroup.SET_OPTIONS) ? named(Meaning.TTL_OPTION) : null;
        if (slot != null && change != null) {
            Value longer = new Value.Call(
                    slot.value, change, List.of(new Value.Unknown()), Access.EXPLICIT, recording.place(argument));
            change(slot, longer);
        }
    }

    private static String named(Meaning meaning) {
        return LibraryFacts.BUILT_IN.namesOf(meaning).get(0);
    }

    /** For a {@code var}, the type of what it was given, where that needs no look-up. */
    private static @Nullable Type statedType(Value value) {
        Value original = Variables.original(value);
        if (original instanceof Value.Named named) {
            return named.type() != null ? named.type() : statedType(named.value());
        }
        return original instanceof Value.Creation made ? made.type() : null;
    }

    /** The value of an expression that is expected to have a type, which a lambda takes its parameters from. */
    Value towards(TypeRef expected, Expr expr) {
        return Trees.withoutParens(expr) instanceof Expr.Lambda lambda
                ? lambda(lambda, null, 0, recording.resolve(expected))
                : value(expr);
    }

    Value value(Expr expr) {
        if (expr instanceof Expr.Name name) return name(name.name(), variables.local(name.name()), expr);
        if (expr instanceof Expr.Call call) return call(call);
        if (expr instanceof Expr.Literal literal) return new Value.Constant(literal.value());
        if (expr instanceof Expr.Select select) return select(select);
        if (expr instanceof Expr.Binary binary) return binary(binary);
        if (expr instanceof Expr.Parens parens) return value(parens.inner());
        if (expr instanceof Expr.New creation) return creation(creation);
        if (expr instanceof Expr.Unary unary) return unary(unary);
        if (expr instanceof Expr.Assign assign) return assign(assign);
        if (expr instanceof Expr.Conditional choice) return conditional(choice);
        if (expr instanceof Expr.Cast cast)
            return new Value.Named("", recording.resolve(cast.type()), towards(cast.type(), cast.operand()));
        if (expr instanceof Expr.Lambda lambda) return lambda(lambda, null, 0, null);
        if (expr instanceof Expr.NewArray array)
            return new Value.Items(array.elements().stream().map(this::value).toList());
        if (expr instanceof Expr.ClassLiteral literal)
            return new Value.ClassObject(recording.method.owner().resolve(literal.type()));
        if (expr instanceof Expr.Switch choice) return statements.switchExpression(choice);
        if (expr instanceof Expr.MethodRef reference) {
            Value call = new Value.Call(
                    value(reference.target()),
                    reference.name(),
                    List.of(Value.UNKNOWN),
                    Access.EXPLICIT,
                    recording.place(expr));
            return new Value.Closure(List.of(call), recording.scope);
        }
        if (expr instanceof Expr.Index index) {
            Value array = value(index.array());
            Value position = value(index.index());
            recording.indexes.add(position);
            return new Value.Call(
                    array, Value.Call.INDEXING, List.of(position), Access.EXPLICIT, recording.place(expr));
        }
        if (expr instanceof Expr.InstanceOf test) {
            Value operand = value(test.operand());
            test.bindings().forEach(binding -> recording.declare(binding, operand));
            return new Value.Arithmetic(Operator.OTHER, operand, Value.UNKNOWN, recording.place(expr));
        }
        return new Value.Unknown();
    }

    private Value name(String name, Variables.@Nullable Slot local, Expr at) {
        if (local != null) {
            return new Value.Named(name, local.type, local.value);
        }
        if (name.equals("this") || name.equals("super")) {
            return recording.self;
        }
        Variables.Slot assigned = variables.field(name);
        Field field = assigned == null ? null : recording.method.owner().field(name);
        if (assigned != null && field != null) {
            return new Value.Named(name, field.type(), assigned.value);
        }
        return new Value.Member(recording.self, name, Access.IMPLICIT, recording.place(at));
    }

    private Value select(Expr.Select select) {
        if (select.name().equals("this") || isThis(select.target())) {
            return name(select.name(), null, select);
        }
        return new Value.Member(value(select.target()), select.name(), Access.EXPLICIT, recording.place(select));
    }

    private static boolean isThis(Expr expr) {
        return (expr instanceof Expr.Name name
                        && (name.name().equals("this") || name.name().equals("super")))
                || (expr instanceof Expr.Select select && select.name().equals("this"));
    }

    private Value call(Expr.Call call) {
        Expr target = call.target();
        Access access = target instanceof Expr.Name name && name.name().equals("super")
                ? Access.SUPER
                : target == null || isThis(target) ? Access.IMPLICIT : Access.EXPLICIT;
        Value receiver = target == null ? recording.self : value(target);
        List<Value> arguments = new ArrayList<>();
        boolean lambdas = false;
        for (Expr argument : call.arguments()) {
            boolean lambda = Trees.withoutParens(argument) instanceof Expr.Lambda;
            arguments.add(lambda ? new Value.Closure(List.of(), recording.scope) : value(argument));
            lambdas |= lambda;
        }
        if (lambdas) {
            // The lambdas run last, and their parameters depend on the rest of the call.
            Value.Call outline =
                    new Value.Call(receiver, call.name(), List.copyOf(arguments), access, recording.place(call));
            for (int i = 0; i < arguments.size(); i++) {
                if (Trees.withoutParens(call.arguments().get(i)) instanceof Expr.Lambda lambda) {
                    arguments.set(i, lambda(lambda, outline, i, null));
                }
            }
        }
        Value.Call made = new Value.Call(receiver, call.name(), arguments, access, recording.place(call));
        recording.calls.add(made);
        return made;
    }

    private Value lambda(Expr.Lambda lambda, Value.@Nullable Call call, int position, @Nullable Type target) {
        Scope outer = recording.scope;
        Value source = call != null && iterates(call) ? call.receiver() : null;
        Scope scope = source != null
                ? recording.enter(
                        Kind.EACH,
                        null,
                        source,
                        Objects.requireNonNull(call).place().location().span())
                : recording.enter(Kind.CALLBACK, null, Value.UNKNOWN);
        int mark = variables.openBlock();
        for (int i = 0; i < lambda.parameters().size(); i++) {
            Value value = source == null
                    ? new Value.Handed(call, position, target, i, scope)
                    : new Value.Element(i == 0 ? source : new Value.Items(List.of(source, new Value.Unknown())), scope);
            recording.declare(lambda.parameters().get(i), value);
        }
        List<Value> results = statements.callback(lambda.body());
        variables.closeBlock(mark);
        recording.scope = outer;
        return new Value.Closure(results, scope);
    }

    private static boolean iterates(Value.Call call) {
        if (call.meaningByName() == Meaning.FOR_EACH) {
            return true;
        }
        Value source = Values.bare(call.receiver());
        while (call.meaningByName() == Meaning.MAP && source instanceof Value.Call earlier) {
            if (earlier.meaningByName() == Meaning.STREAM) {
                return true;
            }
            source = Values.bare(earlier.receiver());
        }
        return false;
    }

    private Value creation(Expr.New creation) {
        List<Value> arguments = new ArrayList<>();
        creation.arguments().forEach(argument -> arguments.add(value(argument)));
        Type type = recording.method.owner().resolve(creation.type());
        Value closure = creation.body() == null ? null : innerClass(creation.body());
        Value.Creation made = new Value.Creation(type, arguments, recording.place(creation));
        recording.creations.add(made);
        return closure == null ? made : new Value.Named("", type, closure);
    }

    /** The methods of an anonymous or local class are read where they stand, like lambdas. */
    Value innerClass(TypeDecl type) {
        Scope outer = recording.scope;
        int fields = variables.openBlock();
        type.fields().forEach(this::declare);
        List<Value> results = new ArrayList<>();
        Scope scope = recording.enter(Kind.CALLBACK, null, Value.UNKNOWN);
        for (MethodDecl method : type.methods()) {
            if (method.body() != null) {
                recording.enter(Kind.CALLBACK, type, Value.UNKNOWN);
                int mark = variables.openBlock();
                method.parameters().forEach(parameter -> recording.declare(parameter, new Value.Unknown()));
                results.addAll(statements.callback(method.body().block()));
                variables.closeBlock(mark);
                recording.scope = scope;
            }
        }
        type.types().forEach(this::innerClass);
        variables.closeBlock(fields);
        recording.scope = outer;
        return new Value.Closure(results, scope);
    }

    private Value binary(Expr.Binary binary) {
        Value left = value(binary.left());
        Value right = switch (binary.operator()) {
            case AND -> under(left, null, binary.right());
            case OR -> under(recording.not(left, binary), null, binary.right());
            default -> value(binary.right());
        };
        return arithmetic(binary.operator(), left, right, binary);
    }

    private Value arithmetic(Operator operator, Value left, Value right, Expr at) {
        Value.Arithmetic made = new Value.Arithmetic(operator, left, right, recording.place(at));
        recording.arithmetic.add(made);
        return made;
    }

    private Value under(Value condition, @Nullable Object fork, Expr expr) {
        Scope outer = recording.scope;
        recording.enter(Kind.BRANCH, fork, condition);
        Value value = value(expr);
        recording.scope = outer;
        return value;
    }

    private Value conditional(Expr.Conditional choice) {
        Value condition = value(choice.condition());
        recording.tests.add(new Trace.Test(condition, recording.scope, recording.order, false));
        Value whenTrue = under(condition, choice, choice.whenTrue());
        return new Value.Choice(
                condition, whenTrue, under(recording.not(condition, choice), choice, choice.whenFalse()));
    }

    private Value unary(Expr.Unary unary) {
        Value operand = value(unary.operand());
        return switch (unary.operator()) {
            case PLUS -> operand;
            case MINUS -> arithmetic(Operator.MINUS, new Value.Constant(0), operand, unary);
            case INCREMENT -> store(unary.operand(), arithmetic(Operator.PLUS, operand, new Value.Constant(1), unary));
            case DECREMENT -> store(unary.operand(), arithmetic(Operator.MINUS, operand, new Value.Constant(1), unary));
            default -> arithmetic(unary.operator(), operand, Value.NULL, unary);
        };
    }

    private Value assign(Expr.Assign assign) {
        Operator operator = assign.operator();
        return store(
                assign.target(),
                operator == null
                        ? value(assign.value())
                        : arithmetic(operator, value(assign.target()), value(assign.value()), assign));
    }

    private Value store(Expr written, Value value) {
        Expr target = Trees.withoutParens(written);
        Variables.Slot local = target instanceof Expr.Name name ? variables.local(name.name()) : null;
        String name = target instanceof Expr.Name plain
                ? plain.name()
                : target instanceof Expr.Select select ? select.name() : "";
        if (local != null) {
            variables.set(local, value);
            recording.store(name, false, local.written, value);
        } else if (target instanceof Expr.Name || (target instanceof Expr.Select select && isOwn(select.target()))) {
            Value before = new Value.Member(recording.self, name, Access.IMPLICIT, recording.place(target));
            variables.set(variables.field(name, before), value);
            recording.store(name, true, TypeRef.INFERRED, value);
        } else {
            value(target);
            recording.store(name, false, TypeRef.INFERRED, value);
        }
        return value;
    }

    private boolean isOwn(Expr qualifier) {
        return isThis(qualifier)
                || (qualifier instanceof Expr.Name name
                        && name.name().equals(recording.method.owner().simpleName()));
    }
}
