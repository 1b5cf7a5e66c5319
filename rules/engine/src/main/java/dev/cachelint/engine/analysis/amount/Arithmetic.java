package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** Operators on amounts. */
public final class Arithmetic {
    private final Resolver resolver;
    private final Amounts amounts;

    /** {@code dividend % modulus} or {@code floorMod}. */
    public record Remainder(Value dividend, Value modulus) {}

    Arithmetic(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
    }

    Amount of(Value.Arithmetic sum) {
        Amount result = exact(sum);
        return result.isKnown()
                        && result.range().min() > Integer.MAX_VALUE
                        && !result.is(Trait.CLOCK)
                        && resolver.typeOf(sum).is(TypeGroup.INT)
                ? result.with(Trait.OVERFLOWS)
                : result;
    }

    private Amount exact(Value.Arithmetic sum) {
        Amount left = amounts.of(sum.left());
        Amount right = amounts.of(sum.right());
        return switch (sum.operator()) {
            case PLUS -> left.plus(right);
            case MINUS ->
                aligns(sum) ? left.withRange(Range.UNKNOWN).with(Trait.ALIGNED).with(Trait.CLOCK) : left.minus(right);
            case TIMES -> product(left, right);
            case DIVIDE -> quotient(left, right);
            case REMAINDER -> remainder(left.without(Trait.OVERFLOWS), right, sum);
            case SHIFT_LEFT -> left.and(right, shifted(left.range(), right.range()));
            case BIT_AND ->
                left.and(
                        right,
                        left.draws().isEmpty()
                                ? Range.UNKNOWN
                                : new Range(0, right.range().max(), 1));
            default -> left.and(right, Range.UNKNOWN).withUnit(Double.NaN);
        };
    }

    private static Range shifted(Range number, Range bits) {
        return bits.isSingle() ? number.times(Range.of(Math.pow(2, bits.min()))) : Range.UNKNOWN;
    }

    private static Amount product(Amount left, Amount right) {
        Amount counted = Double.isNaN(left.unit()) ? right : left;
        Amount factor = Double.isNaN(left.unit()) ? left : right;
        double by =
                factor.isKnown() && factor.range().isSingle() ? factor.range().min() : Double.NaN;
        // A small factor stretches a length; any other may well convert it.
        double unit = by == 1_000 && counted.unit() == 1_000 ? 1 : by >= 0.1 && by < 10 ? counted.unit() : Double.NaN;
        return left.and(right, left.range().times(right.range()))
                .withEpochs(left.epochs() + right.epochs())
                .withUnit(unit);
    }

    private static Amount quotient(Amount left, Amount right) {
        Range range = left.range().dividedBy(right.range());
        boolean whole = !left.is(Trait.FRACTIONAL) && !right.is(Trait.FRACTIONAL);
        boolean toSeconds = left.unit() == 1 && right.isKnown() && right.range().equals(Range.of(1_000));
        return left.and(right, whole ? range.truncated() : range).withUnit(toSeconds ? 1_000 : Double.NaN);
    }

    private Amount remainder(Amount left, Amount right, Value.Arithmetic sum) {
        Range within = new Range(0, right.range().max() - 1, 1);
        if (left.isClockReading()) {
            return right.drawn(new Draw(Draw.Kind.CLOCK, sum.place(), sum.left()), within)
                    .withUnit(Double.NaN);
        }
        if (left.draws().isEmpty() && left.isUnforeseeable() && !left.is(Trait.CLOCK) && !left.is(Trait.GROWING)) {
            // An id's remainder spreads keys as a hash does.
            Amount spread = right.drawn(new Draw(Draw.Kind.HASH, sum.place(), sum.left()), within);
            return left.is(Trait.OPEN) ? spread.with(Trait.OPEN) : spread;
        }
        boolean exact = left.range().isSingle()
                && right.range().isSingle()
                && left.draws().isEmpty();
        Range range = exact ? Range.of(left.range().min() % right.range().min()) : within;
        return left.and(right, range).withEpochs(0);
    }

    /** The value as a remainder, if that is what it is. */
    public @Nullable Remainder asRemainder(Value value) {
        if (value instanceof Value.Arithmetic sum && sum.operator() == Operator.REMAINDER) {
            return new Remainder(sum.left(), sum.right());
        }
        return value instanceof Value.Call call && call.meaningByName() == Meaning.REMAINDER
                ? new Remainder(call.argument(0), call.argument(1))
                : null;
    }

    /**
     * Whether it is {@code now - now % n} or {@code n - now % n}: the start or the rest of the current period. Up to one
     * more period of grace may be added.
     */
    public boolean aligns(Value.Arithmetic difference) {
        if (difference.operator() != Operator.MINUS) {
            return false;
        }
        if (resolver.core(difference.right()) instanceof Value.Call call
                && call.meaningByName() == Meaning.TIME_OF_DAY) {
            return amounts.of(call).is(Trait.CLOCK)
                    && amounts.of(difference.left()).isKnown();
        }
        Remainder remainder = remainderIn(difference.right());
        if (remainder == null || !amounts.of(remainder.dividend()).isClockReading()) {
            return false;
        }
        if (asRemainder(resolver.core(difference.right())) == null) {
            // In another unit, as in 60 - now % 60_000 / 1000, the remainder just falls short of the whole.
            Amount whole = amounts.of(difference.left());
            double most = amounts.of(difference.right()).range().max();
            return whole.draws().isEmpty() && !(whole.range().min() > 2 * (most + 1));
        }
        return amounts.of(difference.left()).is(Trait.CLOCK) || hasTerm(difference.left(), remainder.modulus());
    }

    /** The remainder that the value is, perhaps converted to another unit. */
    private @Nullable Remainder remainderIn(Value value) {
        Value core = resolver.core(value);
        if (core instanceof Value.Arithmetic scaled
                && (scaled.operator() == Operator.DIVIDE || scaled.operator() == Operator.TIMES)) {
            return remainderIn(scaled.left());
        }
        if (!(core instanceof Value.Call)) {
            return asRemainder(core);
        }
        LibraryCall call = resolver.library(core);
        return switch (call.meaning()) {
            case REMAINDER -> asRemainder(core);
            case CONVERT_FROM, CONVERT_TO -> remainderIn(call.operand(1));
            case SAME, COUNT, LENGTH, DIVIDE, ROUND -> remainderIn(call.operand(0));
            default -> null;
        };
    }

    private boolean hasTerm(Value sum, Value modulus) {
        Amount whole = amounts.of(sum);
        double period = amounts.of(modulus).range().min();
        if (resolver.fingerprint(sum) == resolver.fingerprint(modulus)
                || (whole.isKnown()
                        && whole.range().isSingle()
                        && whole.range().min() >= period
                        && whole.range().min() <= 2 * period)) {
            return true;
        }
        return Values.bare(sum) instanceof Value.Arithmetic terms
                && (terms.operator() == Operator.PLUS
                        || (terms.operator() == Operator.TIMES && !(modulus instanceof Value.Constant)))
                && (hasTerm(terms.left(), modulus) || hasTerm(terms.right(), modulus));
    }
}
