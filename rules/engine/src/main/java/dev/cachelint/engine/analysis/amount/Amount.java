package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A number; a duration or a point in time counts in milliseconds.
 *
 * @param epochs how many points in time were added, less those subtracted: 1 for a point, 0 for a length
 * @param unit the unit that the code states, in milliseconds, or NaN
 * @param mismatch where a value in one stated unit was taken for another
 * @param attribute the member of one of the project's annotations that it is read from
 */
public record Amount(
        Range range,
        Set<Trait> traits,
        List<Draw> draws,
        int epochs,
        double unit,
        @Nullable Mismatch mismatch,
        @Nullable Method attribute) {
    public static final Amount COMPUTED = of(Range.UNKNOWN).with(Trait.COMPUTED);
    public static final Amount CONFIGURED = of(Range.UNKNOWN).with(Trait.CONFIGURED);

    public enum Trait {
        /** Depends on a parameter, so a caller chooses it. */
        OPEN,
        /** From the entry, or from code that cannot be read. */
        COMPUTED,
        /** From configuration; the range is only its default. */
        CONFIGURED,
        /** Its range is what the project's configuration files say. */
        FROM_FILE,
        /** Changes from one round of a loop to the next. */
        GROWING,
        /** {@code Ttl.exactly}. */
        DELIBERATE,
        /** Reads the clock. */
        CLOCK,
        /** A field of the time of day, and so no point in time. */
        CLOCK_FIELD,
        /** Rounded to a wall-clock boundary, such as midnight. */
        ALIGNED,
        /** The code states its unit. */
        LENGTH,
        /** Came from a Duration or a TimeUnit, so it is a length whatever its size. */
        CONVERTED,
        /** Its {@code int} arithmetic wraps round. */
        OVERFLOWS,
        /** Has a fraction, so division does not truncate. */
        FRACTIONAL
    }

    /** Units in milliseconds. */
    public record Mismatch(Place place, double given, double taken) {}

    public static Amount of(Range range) {
        return new Amount(range, Set.of(), List.of(), 0, Double.NaN, null, null);
    }

    public static Amount of(double value) {
        return of(Range.of(value));
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }

    /** Whether the range can be relied on. */
    public boolean isKnown() {
        return range.isKnown() && !is(Trait.CONFIGURED) && !isUnforeseeable();
    }

    public boolean isUnforeseeable() {
        return is(Trait.OPEN) || is(Trait.COMPUTED) || is(Trait.GROWING);
    }

    /** The same at each use: a length, a length from now, or the time left until one wall-clock instant. */
    public boolean isFixed() {
        return draws.isEmpty()
                && !isUnforeseeable()
                && !is(Trait.CLOCK_FIELD)
                && (!is(Trait.CLOCK) || is(Trait.ALIGNED) || epochs == 1);
    }

    public boolean isPositive() {
        return isKnown() && range.min() > 0;
    }

    /** The same, as long as no deployment overrides a setting: enough for a report, and never for a fix. */
    public boolean isPositiveAsConfigured() {
        return range.isKnown() && range.min() > 0 && !isUnforeseeable();
    }

    /** Zero or less, which clients and wrappers take for "no expiry". */
    public boolean isNever() {
        return range.max() <= 0 && !isUnforeseeable() && !is(Trait.CLOCK) && !is(Trait.ALIGNED);
    }

    public boolean isPointInTime() {
        return epochs == 1 && !is(Trait.CLOCK_FIELD);
    }

    public boolean isClockReading() {
        return is(Trait.CLOCK) && epochs == 1 && draws.isEmpty() && !isUnforeseeable() && !is(Trait.ALIGNED);
    }

    Amount with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new Amount(range, more, draws, epochs, unit, mismatch, attribute);
    }

    Amount without(Trait trait) {
        Set<Trait> fewer = EnumSet.noneOf(Trait.class);
        fewer.addAll(traits);
        fewer.remove(trait);
        return new Amount(range, fewer, draws, epochs, unit, mismatch, attribute);
    }

    Amount withRange(Range other) {
        return new Amount(other, traits, draws, epochs, unit, mismatch, attribute);
    }

    Amount withEpochs(int count) {
        return new Amount(range, traits, draws, count, unit, mismatch, attribute);
    }

    Amount withUnit(double millis) {
        return new Amount(range, traits, draws, epochs, millis, mismatch, attribute);
    }

    Amount withAttribute(Method member) {
        return new Amount(range, traits, draws, epochs, unit, mismatch, member);
    }

    Amount withDraws(UnaryOperator<Draw> change) {
        return draws.isEmpty()
                ? this
                : new Amount(range, traits, draws.stream().map(change).toList(), epochs, unit, mismatch, attribute);
    }

    Amount drawn(Draw draw, Range within) {
        return and(new Amount(within, Set.of(), List.of(draw), 0, Double.NaN, null, null), within);
    }

    /** Made from this and another, with the causes of both. */
    Amount and(Amount other, Range result) {
        Set<Trait> both = EnumSet.noneOf(Trait.class);
        both.addAll(traits);
        both.addAll(other.traits);
        List<Draw> all = new ArrayList<>(draws);
        for (Draw draw : other.draws) {
            if (all.stream().noneMatch(known -> known.path().equals(draw.path()))) {
                all.add(draw);
            }
        }
        double stated =
                Double.isNaN(unit) ? other.unit : Double.isNaN(other.unit) || other.unit == unit ? unit : Double.NaN;
        return new Amount(
                result,
                both,
                all,
                epochs,
                stated,
                mismatch != null ? mismatch : other.mismatch,
                attribute != null ? attribute : other.attribute);
    }

    Amount plus(Amount other) {
        return and(other, range.plus(other.range)).withEpochs(epochs + other.epochs);
    }

    Amount minus(Amount other) {
        // Whatever cannot be seen may be a point in time too.
        int left = other.epochs == 0 && !other.range.isKnown() ? 0 : epochs - other.epochs;
        return and(other, range.plus(other.range.negated())).withEpochs(left);
    }

    Amount or(Amount other) {
        return and(other, range.or(other.range))
                .withEpochs(epochs == other.epochs ? epochs : 0)
                .withUnit(unit == other.unit ? unit : Double.NaN);
    }

    /** In milliseconds, where a call at the place takes this as a count of the unit. */
    public Amount takenAs(double millis, Place place) {
        boolean confused = (unit == 1 && millis == 1_000) || (unit == 1_000 && millis == 1);
        Mismatch found = mismatch == null && confused ? new Mismatch(place, unit, millis) : mismatch;
        Amount stated = Double.isNaN(unit) ? this : with(Trait.LENGTH);
        return new Amount(range.times(Range.of(millis)), stated.traits, draws, epochs, Double.NaN, found, attribute);
    }

    /** In milliseconds, where this counts the unit. */
    public Amount counting(double millis) {
        return withRange(range.times(Range.of(millis)));
    }

    /** This many milliseconds, as a whole count of the unit. */
    Amount countedIn(double millis) {
        return withRange(range.dividedBy(Range.of(millis)).truncated())
                .without(Trait.FRACTIONAL)
                .withUnit(millis);
    }
}
