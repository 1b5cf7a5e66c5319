package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Field;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.syntax.Modifiers;
import java.util.Set;

/** What a rewrite must know of a number: its Java type, and whether it is above zero. */
public record Numbers(FixContext context) {
    public enum Width {
        INT,
        LONG,
        UNKNOWN;

        public static Width of(Type type) {
            return type.is(TypeGroup.INT) ? INT : type.is(TypeGroup.LONG) ? LONG : UNKNOWN;
        }

        public Width with(Width other) {
            return this == other ? this : this == LONG || other == LONG ? LONG : UNKNOWN;
        }
    }

    public Width width(Value value) {
        return Width.of(context.resolver().typeOf(value));
    }

    /** Whether a number or a Duration is above zero at a place: by what it is made of, or by a test round the place. */
    public boolean isPositive(Value value, Place place) {
        Amount amount = context.amount(value);
        boolean overflows = width(value) == Width.INT && amount.range().max() > Integer.MAX_VALUE;
        return (amount.isPositive() && !overflows && !canBeChanged(value, Values.identitySet()))
                || place.requires((test, holds) -> showsPositive(test, holds, value));
    }

    /** The analysis reads a field's value from its own class alone. */
    private boolean canBeChanged(Value value, Set<Value> seen) {
        return seen.add(value)
                && Values.contains(value, part -> {
                    if (part instanceof Value.Stored stored) {
                        return isSettable(stored.field());
                    }
                    Value behind = part instanceof Value.Member || part instanceof Value.Call
                            ? context.resolver().expand(part)
                            : null;
                    return behind != null && context.resolver().limits().step(() -> canBeChanged(behind, seen));
                });
    }

    private static boolean isSettable(Field field) {
        Modifiers own = field.variable().modifiers();
        Modifiers type = field.owner().declaration().modifiers();
        return !field.isFinal() && (!own.isPrivate() || TypeGroup.SETTERS.isOn(own) || TypeGroup.SETTERS.isOn(type));
    }

    private boolean showsPositive(Value guard, boolean holds, Value value) {
        if (!(guard instanceof Value.Arithmetic test)) {
            return false;
        }
        return switch (test.operator()) {
            case GREATER -> holds && exceeds(test.left(), test.right(), value);
            case LESS -> holds && exceeds(test.right(), test.left(), value);
            case LESS_OR_EQUAL -> !holds && exceeds(test.left(), test.right(), value);
            case GREATER_OR_EQUAL ->
                holds
                        ? context.amount(test.right()).isPositive() && exceeds(test.left(), test.right(), value)
                        : exceeds(test.right(), test.left(), value);
            default -> false;
        };
    }

    private boolean exceeds(Value larger, Value bound, Value value) {
        Amount least = context.amount(bound);
        return context.resolver().fingerprint(larger) == context.resolver().fingerprint(value)
                && !(Values.bare(value) instanceof Value.Call)
                && least.isKnown()
                && least.range().min() >= 0;
    }
}
