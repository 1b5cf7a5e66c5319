package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.knowledge.LibraryFacts;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.program.SourceType;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an expression is made of, with local variables replaced by what they hold. Names and calls are not looked up
 * until a rule asks. Values share parts and can be cyclic, so key maps by identity and never print one.
 */
public sealed interface Value {
    Value UNKNOWN = new Unknown();
    Value NULL = new Constant(null);
    Value TRUE = new Constant(true);

    /** How a member was named: through an expression, alone or through {@code this}, or through {@code super}. */
    enum Access {
        EXPLICIT,
        IMPLICIT,
        SUPER
    }

    record Constant(@Nullable Object value) implements Value {}

    record Parameter(Method method, int index) implements Value {
        public String name() {
            return method.parameters().get(index).name();
        }
    }

    /** {@code this}, which unless it is exact may be of any subclass. */
    record Self(SourceType type, boolean exact) implements Value {}

    record TypeName(Type type) implements Value {}

    record ClassObject(Type type) implements Value {}

    /** A field, or the name of a type or package. */
    record Member(Value owner, String name, Access access, Place place) implements Value {}

    /** A method call. Where a method's body was put in the place of a call, {@code via} is that call. */
    record Call(
            Value receiver,
            String name,
            List<Value> arguments,
            Access access,
            Place place,
            @Nullable Call via) implements Value {
        /** The name of {@code array[index]}. */
        public static final String INDEXING = "[]";

        public Call(Value receiver, String name, List<Value> arguments, Access access, Place place) {
            this(receiver, name, arguments, access, place, null);
        }

        public boolean isMadeWithin(Method method) {
            return place.method().equals(method) || (via != null && via.isMadeWithin(method));
        }

        /** What its name alone says, which needs no look-up. */
        public Meaning meaningByName() {
            return LibraryFacts.BUILT_IN.byName(name, arguments.size());
        }

        /** On a variable or a result, judged by spelling alone: not on a class, a constant or {@code this}. */
        public boolean looksLikeInstanceCall() {
            String on = Values.nameOf(receiver);
            return access == Access.EXPLICIT && (on.isEmpty() || !Character.isUpperCase(on.charAt(0)));
        }

        public Value argument(int index) {
            return index >= 0 && index < arguments.size() ? arguments.get(index) : UNKNOWN;
        }
    }

    record Creation(Type type, List<Value> arguments, Place place) implements Value {}

    /** A negation is zero minus its operand; {@code NOT} has only a left one. */
    record Arithmetic(Operator operator, Value left, Value right, Place place) implements Value {}

    record Choice(Value condition, Value whenTrue, Value whenFalse) implements Value {}

    /** A variable's value, or with an empty name a cast's. The type is the declared one, if any. */
    record Named(String name, @Nullable Type type, Value value) implements Value {}

    /** An object after calls on it that were made for their effect; {@code latest} is the last of them. */
    record Changed(Value original, Value latest) implements Value {}

    /** Each element in turn, or with no loop one of them. */
    record Element(Value source, @Nullable Scope loop) implements Value {}

    /** A variable that a loop assigns. The updates are added once the loop has been read. */
    record Carried(Value initial, Scope loop, List<Value> updates) implements Value {}

    /** A parameter of a lambda that is the call's argument at a position, or that has a stated target type. */
    record Handed(
            @Nullable Call call, int position, @Nullable Type target, int index, Scope scope) implements Value {}

    /** A lambda, method reference or anonymous class, by what it returns. */
    record Closure(List<Value> results, Scope scope) implements Value {}

    record Items(List<Value> items) implements Value {}

    /** A field's value. It is shared when it outlives one write: the field is static or belongs to a bean. */
    record Stored(Field field, Value value, boolean shared) implements Value {}

    /**
     * Injected or configured, so the same at each use, and perhaps with a default.
     *
     * @param perObject whether each object of the class is given its own, as a task or a request is
     */
    record Setting(String name, Value fallback, boolean perObject) implements Value {
        public Setting(String name, Value fallback) {
            this(name, fallback, false);
        }
    }

    /** Each instance is a different value. */
    record Unknown() implements Value {}
}
