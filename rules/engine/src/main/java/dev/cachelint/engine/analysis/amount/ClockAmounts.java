package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Points in time. Now is zero, so that "an hour from now" has the range of an hour. */
final class ClockAmounts {
    private static final Amount NOW = Amount.of(0).with(Trait.CLOCK).withEpochs(1);
    private static final Set<String> DATES = Set.of("Date", "DateTime", "Timestamp", "GregorianCalendar");
    private static final Set<String> DAYS = Set.of("LocalDate", "YearMonth");

    private final Resolver resolver;
    private final Amounts amounts;

    ClockAmounts(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
    }

    Amount creation(Value.Creation creation) {
        if (!creation.type().isForeign(DATES)) {
            return Amount.COMPUTED;
        }
        return creation.arguments().isEmpty()
                ? NOW
                : amounts.of(creation.arguments().get(0)).takenAs(1, creation.place());
    }

    /** A Calendar after {@code set} or {@code add}; any other object stays what it was. */
    Amount changed(Value.Changed changed) {
        Amount amount = amounts.of(changed.original());
        for (Value source : amount.is(Trait.CLOCK) ? Values.sources(changed.latest()) : List.<Value>of()) {
            if (source instanceof Value.Call call && call.name().equals("set")) {
                amount = aligned(amount);
            } else if (source instanceof Value.Call call
                    && (call.name().equals("add") || call.name().startsWith("setTime"))) {
                amount = amount.and(amounts.of(call.argument(call.arguments().size() - 1)), Range.UNKNOWN)
                        .withUnit(Double.NaN);
            }
        }
        return amount;
    }

    private static Amount aligned(Amount moment) {
        return moment.with(Trait.ALIGNED).withRange(Range.UNKNOWN);
    }

    @Nullable
    Amount call(Value.Call call) {
        String name = call.name();
        Type type = resolver.receiverType(call);
        int count = call.arguments().size();
        if (name.startsWith("endOf") || name.startsWith("beginOf")) {
            return aligned(amounts.of(call.argument(0)));
        }
        return switch (name) {
            case "currentTimeMillis" -> NOW.withUnit(1);
            case "currentSeconds" -> NOW.withUnit(1_000);
            case "nanoTime" -> NOW;
            case "now" -> type.isForeign(DAYS) ? aligned(NOW) : NOW;
            case "millis", "instant" ->
                count == 0
                                && (type.isForeign("Clock")
                                        || Values.nameOf(call.receiver()).startsWith("system"))
                        ? NOW.withUnit(name.equals("millis") ? 1 : Double.NaN)
                        : null;
            case "getInstance" -> type.isForeign("Calendar") ? NOW : null;
            case "date", "current", "tomorrow" ->
                type.isForeign("DateUtil") && count == 0 ? NOW.withRange(Range.UNKNOWN) : null;
            case "atStartOfDay",
                    "truncatedTo",
                    "atTime",
                    "with",
                    "withHour",
                    "withMinute",
                    "withSecond",
                    "toLocalDate" -> onMoment(call, name, count);
            case "atZone", "atOffset", "toInstant", "toLocalDateTime", "withZoneSameInstant", "withNano", "toDate" ->
                amounts.of(call.receiver());
            case "toEpochMilli", "getTimeInMillis" -> epoch(call, 1);
            case "getEpochSecond", "toEpochSecond" -> epoch(call, 1_000);
            case "getTime" -> time(call, type);
            case "ofEpochMilli" -> amounts.of(call.argument(0)).takenAs(1, call.place());
            case "ofEpochSecond" -> amounts.of(call.argument(0)).takenAs(1_000, call.place());
            case "getNano", "getSecond", "getMinute", "toSecondOfDay", "toNanoOfDay" ->
                count == 0 && amounts.of(call.receiver()).is(Trait.CLOCK)
                        ? NOW.with(Trait.CLOCK_FIELD).withRange(Range.UNKNOWN)
                        : null;
            case "of" ->
                type.isForeign("LocalDateTime") && count == 2
                        ? aligned(amounts.of(call.argument(0))).and(amounts.of(call.argument(1)), Range.UNKNOWN)
                        : null;
            case "between", "betweenMs" ->
                count >= 2
                        ? between(call.argument(0), call.argument(1), count > 2 ? call.argument(2) : call.receiver())
                        : null;
            case "until" -> count == 2 ? between(call.receiver(), call.argument(0), call.argument(1)) : null;
            default -> null;
        };
    }

    private @Nullable Amount onMoment(Value.Call call, String name, int count) {
        Amount moment = amounts.of(call.receiver());
        if (moment.epochs() != 1) {
            return null;
        }
        for (int i = 0;
                i < count && (name.equals("atTime") || (name.startsWith("with") && name.length() > "with".length()));
                i++) {
            // A random minute past midnight is jitter.
            moment = moment.and(amounts.of(call.argument(i)), Range.UNKNOWN);
        }
        return aligned(moment);
    }

    private Amount epoch(Value.Call call, double unit) {
        return amounts.of(call.receiver()).countedIn(unit).withEpochs(1);
    }

    private @Nullable Amount time(Value.Call call, Type type) {
        if (type.isForeign("Calendar")) {
            return amounts.of(call.receiver());
        }
        return type.isForeign(DATES) || amounts.of(call.receiver()).epochs() == 1 ? epoch(call, 1) : null;
    }

    private Amount between(Value start, Value end, Value unit) {
        Amount length = amounts.of(end).minus(amounts.of(start)).withEpochs(0).withUnit(Double.NaN);
        double millis = amounts.unit(unit);
        return Double.isNaN(millis) ? length : length.countedIn(millis);
    }
}
