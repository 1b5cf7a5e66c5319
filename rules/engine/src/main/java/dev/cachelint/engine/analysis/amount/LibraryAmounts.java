package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.function.DoubleBinaryOperator;
import org.jspecify.annotations.Nullable;

/** What each {@link Meaning} does to amounts. */
record LibraryAmounts(Resolver resolver, Amounts amounts) {
    private static final Range UNIT_INTERVAL = new Range(0, Math.nextDown(1.0), 0);
    private static final double DEFAULT_SPREAD = 0.2;

    /** Null where no fact tells. */
    @Nullable
    Amount of(Value value, Place place) {
        LibraryCall call = resolver.library(value);
        Draw draw = new Draw(Draw.Kind.RANDOM, place, value instanceof Value.Call made ? made.receiver() : value);
        return switch (call.meaning()) {
            case SAME, OR_THROW -> operand(call, 0);
            case ZERO -> Amount.of(0);
            // Long.MAX_VALUE stands for "no expiry", and is no length.
            case LARGEST -> Amount.COMPUTED;
            case PARSE -> operand(call, 0).withRange(Range.UNKNOWN);
            case LENGTH -> length(call, 0, place);
            case COUNT -> operand(call, 0).countedIn(call.fact().unit()).with(Trait.CONVERTED);
            case CONVERT_FROM ->
                amounts.inUnit(call.operand(1), call.operand(0), place)
                        .countedIn(call.fact().unit());
            case CONVERT_TO -> length(call, 1, place).countedIn(amounts.unit(call.operand(0)));
            case PLUS -> operand(call, 0).plus(length(call, 1, place));
            case MINUS ->
                call.fact().isStatic()
                        ? operator(Operator.MINUS, call, place)
                        : operand(call, 0).minus(length(call, 1, place));
            case TIMES -> operator(Operator.TIMES, call, place);
            case DIVIDE -> operator(Operator.DIVIDE, call, place);
            case REMAINDER -> operator(Operator.REMAINDER, call, place);
            case POWER -> operand(call, 0).and(operand(call, 1), Range.UNKNOWN);
            case ROUND -> operand(call, 0).withRange(operand(call, 0).range().truncated());
            case ABS ->
                operand(call, 0).range().min() >= 0
                        ? operand(call, 0)
                        : operand(call, 0).withRange(Range.UNKNOWN);
            case MAX -> extreme(operand(call, 0), operand(call, 1), Math::max);
            case MIN -> extreme(operand(call, 0), operand(call, 1), Math::min);

            case OR_ELSE -> operand(call, 0).or(operand(call, 1));
            case DRAW -> Amount.of(0).drawn(draw, Range.UNKNOWN);
            case DRAW_WHOLE -> drawn(call, draw, 1);
            case DRAW_FRACTION -> drawn(call, draw, 0).with(Trait.FRACTIONAL);
            case HASH ->
                resolver.core(call.operand(0)) instanceof Value.Constant constant
                                && constant.value() instanceof String text
                        ? Amount.of(text.hashCode())
                        : Amount.of(0).drawn(new Draw(Draw.Kind.HASH, place, call.operand(0)), Range.UNKNOWN);
            case AT_MOST, AT_LEAST, AROUND -> policy(call, draw);
            case EXACTLY -> operand(call, 0).with(Trait.DELIBERATE);
            case DRAW_TTL -> drawFromPolicy(operand(call, 0), draw, call.fact().unit());
            default -> new ClockAmounts(resolver, amounts).of(call);
        };
    }

    private Amount operand(LibraryCall call, int index) {
        return amounts.of(call.operand(index));
    }

    /** A count of the fact's unit, a count beside its unit, or a Duration. */
    private Amount length(LibraryCall call, int index, Place place) {
        if (!Double.isNaN(call.fact().unit())) {
            return operand(call, index).takenAs(call.fact().unit(), place);
        }
        return call.from(index).size() > 1
                ? amounts.inUnit(call.operand(index), call.operand(index + 1), place)
                : operand(call, index);
    }

    private Amount operator(Operator operator, LibraryCall call, Place place) {
        return amounts.of(new Value.Arithmetic(operator, call.operand(0), call.operand(1), place));
    }

    private Amount drawn(LibraryCall call, Draw draw, int step) {
        int count = Math.min(2, call.operands().size());
        if (count == 0) {
            return Amount.of(0).drawn(draw, step == 0 ? UNIT_INTERVAL : Range.UNKNOWN);
        }
        Amount origin = count == 2 ? operand(call, 0) : Amount.of(0);
        Amount bound = operand(call, count - 1);
        double max = bound.range().max() - (call.operands().size() > 2 ? 0 : step);
        double min = origin.range().min();
        return origin.and(bound, Range.UNKNOWN).drawn(draw, new Range(min, Math.max(min, max), step));
    }

    private Amount policy(LibraryCall call, Draw draw) {
        Amount base = operand(call, 0);
        Amount spread = call.operands().size() > 1 ? operand(call, 1) : Amount.of(DEFAULT_SPREAD);
        double below = call.meaning() == Meaning.AT_LEAST ? 0 : spread.range().max();
        double above = call.meaning() == Meaning.AT_MOST ? 0 : spread.range().max();
        Range range = new Range(base.range().min() * (1 - below), base.range().max() * (1 + above), 0);
        return base.and(spread.without(Trait.FRACTIONAL), range).drawn(draw, range);
    }

    /** The draw happens here, and not where the policy was made. */
    private static Amount drawFromPolicy(Amount policy, Draw draw, double unit) {
        Amount length = policy.draws().isEmpty() && !policy.is(Trait.DELIBERATE)
                ? policy.drawn(draw, Range.UNKNOWN)
                : policy.withDraws(made -> draw);
        return Double.isNaN(unit) ? length : length.countedIn(unit);
    }

    private static Amount extreme(Amount one, Amount other, DoubleBinaryOperator pick) {
        Range a = one.range();
        Range b = other.range();
        return one.or(other)
                .withRange(new Range(
                        pick.applyAsDouble(a.min(), b.min()),
                        pick.applyAsDouble(a.max(), b.max()),
                        Math.max(a.step(), b.step())));
    }
}
