package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.syntax.Operator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Operations on values that need no look-up. */
public final class Values {

    /** So many values are compared faster than hashed. */
    private static final int FEW = 24;

    private Values() {}

    @SuppressWarnings("ReferenceEquality") // A value's identity is its meaning.
    public static boolean same(@Nullable Value one, @Nullable Value other) {
        return one == other;
    }

    public static <T> Set<T> identitySet() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    /** Without the variables and casts that it passed through. */
    public static Value bare(Value value) {
        Value at = value;
        while (at instanceof Value.Named || at instanceof Value.Changed) {
            at = at instanceof Value.Named named ? named.value() : ((Value.Changed) at).original();
        }
        return at;
    }

    public static boolean isConstant(Value value) {
        return bare(value) instanceof Value.Constant;
    }

    public static boolean isNull(Value value) {
        return bare(value) instanceof Value.Constant constant && constant.value() == null;
    }

    /** What the code calls it: a variable's, field's or getter's name, or nothing. */
    public static String nameOf(Value value) {
        if (value instanceof Value.Named named) return named.name().isEmpty() ? nameOf(named.value()) : named.name();
        if (value instanceof Value.Changed changed) return nameOf(changed.original());
        if (value instanceof Value.Member member) return member.name();
        if (value instanceof Value.Call call) return call.name();
        if (value instanceof Value.Parameter parameter) return parameter.name();
        if (value instanceof Value.Setting setting) return setting.name();
        return "";
    }

    /** What it is made from. The condition of a choice is not. */
    public static List<Value> parts(Value value) {
        if (value instanceof Value.Named named) return List.of(named.value());
        if (value instanceof Value.Call call) return prepend(call.receiver(), call.arguments());
        if (value instanceof Value.Member member) return List.of(member.owner());
        if (value instanceof Value.Arithmetic sum) return List.of(sum.left(), sum.right());
        if (value instanceof Value.Choice choice) return List.of(choice.whenTrue(), choice.whenFalse());
        if (value instanceof Value.Changed changed) return List.of(changed.original(), changed.latest());
        if (value instanceof Value.Creation creation) return creation.arguments();
        if (value instanceof Value.Element element) return List.of(element.source());
        if (value instanceof Value.Carried carried) return prepend(carried.initial(), carried.updates());
        if (value instanceof Value.Closure closure) return closure.results();
        if (value instanceof Value.Items items) return items.items();
        if (value instanceof Value.Stored stored) return List.of(stored.value());
        return List.of();
    }

    private static List<Value> prepend(Value first, List<Value> rest) {
        List<Value> all = new ArrayList<>(rest.size() + 1);
        all.add(first);
        all.addAll(rest);
        return all;
    }

    /** The value and what it is made from, nearest first, not looking inside the parts that are closed. */
    public static List<Value> sources(Value value, Predicate<Value> closed) {
        List<Value> found = new ArrayList<>();
        found.add(value);
        Set<Value> seen = null;
        for (int i = 0; i < found.size(); i++) {
            if (seen == null && found.size() > FEW) {
                seen = identitySet();
                seen.addAll(found);
            }
            for (Value part : closed.test(found.get(i)) ? List.<Value>of() : parts(found.get(i))) {
                if (seen == null ? !holds(found, part) : seen.add(part)) {
                    found.add(part);
                }
            }
        }
        return found;
    }

    private static boolean holds(List<Value> values, Value wanted) {
        for (int i = 0; i < values.size(); i++) {
            if (same(values.get(i), wanted)) {
                return true;
            }
        }
        return false;
    }

    public static List<Value> sources(Value value) {
        return sources(value, part -> false);
    }

    public static boolean contains(Value value, Predicate<Value> wanted) {
        for (Value source : sources(value)) {
            if (wanted.test(source)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is made from the result of the call at a place. */
    public static boolean uses(Value value, Place place) {
        return contains(
                value, part -> part instanceof Value.Call call && call.place().equals(place));
    }

    /** Whether it can differ from one round of the loop to the next. */
    public static boolean changesIn(Value value, Scope loop) {
        return contains(
                value,
                part -> (part instanceof Value.Element element && loop.equals(element.loop()))
                        || (part instanceof Value.Carried carried
                                && carried.loop().equals(loop))
                        || (part instanceof Value.Call call
                                && (Term.STEPPING.starts(call.name()) || call.meaningByName() == Meaning.TAKE)
                                && call.place().scope().isWithin(loop)));
    }

    /** The variables, fields and getters that a value is made from. */
    public static List<String> names(Value value) {
        return sources(value, part -> part instanceof Value.Changed).stream()
                .map(Values::nameOf)
                .toList();
    }

    /** Whether a condition that holds settles one of its tests as wanted: {@code a && !b} gives (a, true) and (b, false). */
    public static boolean implies(Value condition, BiPredicate<Value, Boolean> wanted) {
        return implies(condition, true, wanted);
    }

    private static boolean implies(Value condition, boolean holds, BiPredicate<Value, Boolean> wanted) {
        if (!(bare(condition) instanceof Value.Arithmetic logic)) {
            return wanted.test(bare(condition), holds);
        }
        return switch (logic.operator()) {
            case NOT -> implies(logic.left(), !holds, wanted);
            case AND, OR ->
                holds == (logic.operator() == Operator.AND)
                        && (implies(logic.left(), holds, wanted) || implies(logic.right(), holds, wanted));
            default -> wanted.test(logic, holds);
        };
    }
}
