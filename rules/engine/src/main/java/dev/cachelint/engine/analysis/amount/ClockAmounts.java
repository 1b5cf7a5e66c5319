package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.LibraryCall;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Points in time. Now is zero, so that "an hour from now" has the range of an hour. */
record ClockAmounts(Resolver resolver, Amounts amounts) {
    private static final Amount NOW = Amount.of(0).with(Trait.CLOCK).withEpochs(1);

    @Nullable
    Amount of(LibraryCall call) {
        double unit = call.fact().unit();
        return switch (call.meaning()) {
            case CLOCK -> NOW.withUnit(unit);
            case TODAY -> aligned(NOW);
            case END_OF_DAY -> Amount.of(Range.UNKNOWN).with(Trait.ALIGNED);
            case ALIGN, ALIGN_AT -> alignment(call);
            case EPOCH -> amounts.of(call.operand(0)).countedIn(unit).withEpochs(1);
            case CLOCK_FIELD, TIME_OF_DAY ->
                amounts.of(call.operand(0)).is(Trait.CLOCK)
                        ? NOW.with(Trait.CLOCK_FIELD).withRange(Range.UNKNOWN)
                        : null;
            case BETWEEN ->
                between(call.operand(0), call.operand(1), Double.isNaN(unit) ? amounts.unit(call.operand(2)) : unit);
            case COUNT_BETWEEN -> between(call.operand(1), call.operand(2), amounts.unit(call.operand(0)));
            default -> null;
        };
    }

    /** A Calendar after {@code set} or {@code add}; any other object stays what it was. */
    Amount changed(Value.Changed changed) {
        Amount amount = amounts.of(changed.original());
        for (Value source : amount.is(Trait.CLOCK) ? Values.sources(changed.latest()) : List.<Value>of()) {
            if (resolver.means(source, Meaning.ALIGN)) {
                amount = aligned(amount);
            } else if (source instanceof Value.Call call && resolver.means(call, Meaning.SHIFT)) {
                amount = amount.and(amounts.of(call.argument(call.arguments().size() - 1)), Range.UNKNOWN)
                        .withUnit(Double.NaN);
            }
        }
        return amount;
    }

    private static Amount aligned(Amount moment) {
        return moment.with(Trait.ALIGNED).withRange(Range.UNKNOWN);
    }

    private @Nullable Amount alignment(LibraryCall call) {
        Amount moment = amounts.of(call.operand(0));
        if (moment.epochs() != 1) {
            return null;
        }
        // A random minute past midnight is jitter.
        for (Value added : call.meaning() == Meaning.ALIGN_AT ? call.from(1) : List.<Value>of()) {
            moment = moment.and(amounts.of(added), Range.UNKNOWN);
        }
        return aligned(moment);
    }

    private Amount between(Value start, Value end, double unit) {
        Amount length = amounts.of(end).minus(amounts.of(start)).withEpochs(0).withUnit(Double.NaN);
        return Double.isNaN(unit) ? length : length.countedIn(unit);
    }
}
