package dev.cachelint.engine.analysis.amount;

import dev.cachelint.engine.analysis.amount.Amount.Trait;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.program.Type;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the JDK's and common libraries' methods do to amounts. They are known by name, having no source. */
final class LibraryAmounts {
    private static final Range UNIT_INTERVAL = new Range(0, Math.nextDown(1.0), 0);
    private static final double DEFAULT_SPREAD = 0.2;

    private final Resolver resolver;
    private final Amounts amounts;
    private final ClockAmounts clock;

    LibraryAmounts(Resolver resolver, Amounts amounts) {
        this.resolver = resolver;
        this.amounts = amounts;
        this.clock = new ClockAmounts(resolver, amounts);
    }

    @Nullable
    Amount call(Value.Call call) {
        Amount amount = random(call);
        amount = amount != null ? amount : clock.call(call);
        amount = amount != null ? amount : duration(call);
        return amount != null ? amount : number(call);
    }

    Amount creation(Value.Creation creation) {
        if (creation.type().isForeign(Set.of("Long", "Integer", "BigDecimal"))
                && creation.arguments().size() == 1) {
            return amounts.of(creation.arguments().get(0));
        }
        return clock.creation(creation);
    }

    Amount changed(Value.Changed changed) {
        return clock.changed(changed);
    }

    private Amount argument(Value.Call call, int index) {
        return amounts.of(call.argument(index));
    }

    private @Nullable Amount random(Value.Call call) {
        return switch (call.name()) {
            case "nextInt", "nextLong", "randomInt", "randomLong" -> drawn(call, 1);
            case "nextDouble", "nextFloat", "randomDouble", "randomFloat", "random" ->
                drawn(call, 0).with(Trait.FRACTIONAL);
            case "nextGaussian", "nextExponential" -> Amount.of(0).drawn(draw(call), Range.UNKNOWN);
            case "hashCode", "hash" ->
                resolver.core(call.receiver()) instanceof Value.Constant constant
                                && constant.value() instanceof String text
                        ? Amount.of(text.hashCode())
                        : Amount.of(0).drawn(new Draw(Draw.Kind.HASH, call.place(), call.receiver()), Range.UNKNOWN);
            case "atMost", "atLeast", "around" -> policy(call);
            case "exactly" -> isTtl(call) ? argument(call, 0).with(Trait.DELIBERATE) : null;
            case "next", "nextMillis", "nextSeconds" -> isTtl(call) ? drawFromPolicy(call) : null;
            default -> null;
        };
    }

    private static Draw draw(Value.Call call) {
        return new Draw(Draw.Kind.RANDOM, call.place(), call.receiver());
    }

    private Amount drawn(Value.Call call, int step) {
        int count = Math.min(2, call.arguments().size());
        if (count == 0) {
            return Amount.of(0).drawn(draw(call), step == 0 ? UNIT_INTERVAL : Range.UNKNOWN);
        }
        Amount origin = count == 2 ? argument(call, 0) : Amount.of(0);
        Amount bound = argument(call, count - 1);
        double max = call.arguments().size() > 2
                ? bound.range().max()
                : bound.range().max() - step;
        return origin.and(bound, Range.UNKNOWN)
                .drawn(
                        draw(call),
                        new Range(origin.range().min(), Math.max(origin.range().min(), max), step));
    }

    private boolean isTtl(Value.Call call) {
        return resolver.receiverType(call).isForeign("Ttl");
    }

    private @Nullable Amount policy(Value.Call call) {
        if (!isTtl(call)) {
            return null;
        }
        Amount base = argument(call, 0);
        Amount spread = call.arguments().size() > 1 ? argument(call, 1) : Amount.of(DEFAULT_SPREAD);
        double below = call.name().equals("atLeast") ? 0 : spread.range().max();
        double above = call.name().equals("atMost") ? 0 : spread.range().max();
        Range range = new Range(base.range().min() * (1 - below), base.range().max() * (1 + above), 0);
        return base.and(spread.without(Trait.FRACTIONAL), range).drawn(draw(call), range);
    }

    /** The draw happens here, and not where the policy was made. */
    private Amount drawFromPolicy(Value.Call call) {
        Amount policy = amounts.of(call.receiver());
        Amount length = policy.draws().isEmpty() && !policy.is(Trait.DELIBERATE)
                ? policy.drawn(draw(call), Range.UNKNOWN)
                : policy.withDraws(made -> draw(call));
        return call.name().equals("next")
                ? length
                : length.countedIn(call.name().equals("nextSeconds") ? 1_000 : 1);
    }

    private @Nullable Amount duration(Value.Call call) {
        String name = call.name();
        List<String> words = Words.of(name);
        int count = call.arguments().size();
        double unit = words.isEmpty() || words.size() > 2 ? Double.NaN : Units.named(words.get(words.size() - 1));
        if (!Double.isNaN(unit) && count <= 1) {
            String verb = words.size() == 2
                    ? words.get(0)
                    : resolver.receiverType(call).isForeign("Expiration") ? "of" : "";
            return inUnit(call, verb, unit);
        }
        return switch (name + "/" + count) {
            case "of/2", "from/2" -> resolver.kindOf(call.argument(1)) == Role.Kind.UNIT ? length(call) : null;
            case "plus/1", "plus/2" -> amounts.of(call.receiver()).plus(length(call));
            case "minus/1", "minus/2" -> amounts.of(call.receiver()).minus(length(call));
            case "multipliedBy/1" ->
                scaled(
                        call,
                        amounts.of(call.receiver())
                                .range()
                                .times(argument(call, 0).range()));
            case "dividedBy/1" ->
                scaled(
                        call,
                        amounts.of(call.receiver())
                                .range()
                                .dividedBy(argument(call, 0).range()));
            case "convert/1", "convert/2" ->
                resolver.kindOf(call.receiver()) == Role.Kind.UNIT
                        ? length(call).countedIn(amounts.unit(call.receiver()))
                        : null;
            case "parse/1" ->
                resolver.receiverType(call).isForeign("Duration")
                        ? argument(call, 0).withRange(Range.UNKNOWN)
                        : null;
            case "persistent/0" -> Amount.of(0);
            default -> null;
        };
    }

    private Amount scaled(Value.Call call, Range range) {
        return amounts.of(call.receiver()).and(argument(call, 0), range).withUnit(Double.NaN);
    }

    /** A Duration, or a count and its unit. */
    private Amount length(Value.Call call) {
        return call.arguments().size() == 1
                ? argument(call, 0)
                : amounts.inUnit(call.argument(0), call.argument(1), call.place());
    }

    private @Nullable Amount inUnit(Value.Call call, String verb, double unit) {
        return switch (verb + "/" + call.arguments().size()) {
            case "of/1" -> argument(call, 0).takenAs(unit, call.place());
            case "plus/1" -> amounts.of(call.receiver()).plus(argument(call, 0).takenAs(unit, call.place()));
            case "minus/1" ->
                amounts.of(call.receiver()).minus(argument(call, 0).takenAs(unit, call.place()));
            case "to/0" -> amounts.of(call.receiver()).countedIn(unit).with(Trait.CONVERTED);
            case "to/1" ->
                amounts.inUnit(call.argument(0), call.receiver(), call.place()).countedIn(unit);
            case "get/0" ->
                resolver.kindOf(call.receiver()) == Role.Kind.DURATION
                        ? amounts.of(call.receiver()).countedIn(unit)
                        : null;
            default -> null;
        };
    }

    private @Nullable Amount number(Value.Call call) {
        Arithmetic.Remainder remainder = amounts.arithmetic().asRemainder(call);
        if (remainder != null) {
            return amounts.arithmetic().remainder(remainder);
        }
        return switch (call.name() + "/" + call.arguments().size()) {
            case "intValue/0", "longValue/0", "toString/0", "trim/0" -> amounts.of(call.receiver());
            case "valueOf/1",
                    "parseInt/1",
                    "parseLong/1",
                    "toIntExact/1",
                    "toInt/1",
                    "toLong/1",
                    "requireNonNull/1",
                    "requireNonNull/2",
                    "ofNullable/1",
                    "from/1",
                    "writing/1",
                    "creating/1",
                    "afterWrite/1",
                    "of/1",
                    "just/1" -> passedOn(call);
            case "round/1", "floor/1", "ceil/1" ->
                argument(call, 0).withRange(argument(call, 0).range().truncated());
            case "abs/1" ->
                argument(call, 0).range().min() >= 0
                        ? argument(call, 0)
                        : argument(call, 0).withRange(Range.UNKNOWN);
            case "orElse/1" -> amounts.of(call.receiver()).or(argument(call, 0));
            case "defaultIfNull/2", "requireNonNullElse/2" -> argument(call, 0).or(argument(call, 1));
            case "multiplyExact/2" -> operator(Operator.TIMES, call);
            case "addExact/2" -> operator(Operator.PLUS, call);
            case "subtractExact/2" -> operator(Operator.MINUS, call);
            case "floorDiv/2" -> operator(Operator.DIVIDE, call);
            case "pow/2" -> argument(call, 0).and(argument(call, 1), Range.UNKNOWN);
            case "max/2", "min/2" ->
                extreme(argument(call, 0), argument(call, 1), call.name().equals("max"));
            default -> null;
        };
    }

    private Amount operator(Operator operator, Value.Call call) {
        return amounts.of(new Value.Arithmetic(operator, call.argument(0), call.argument(1), call.place()));
    }

    /** Some class of a jar may have a factory of such a name that adds jitter, so the receiver must be known. */
    private @Nullable Amount passedOn(Value.Call call) {
        Type receiver = resolver.receiverType(call);
        boolean factory = call.name().equals("of")
                || call.name().equals("from")
                || call.name().equals("just");
        return !factory
                        || receiver.isForeign(
                                Set.of("Date", "Optional", "Expiration", "JitteredTtlFunction", "TtlFunction"))
                ? argument(call, 0)
                : null;
    }

    private static Amount extreme(Amount one, Amount other, boolean max) {
        Range a = one.range();
        Range b = other.range();
        double step = Math.max(a.step(), b.step());
        return one.or(other)
                .withRange(
                        max
                                ? new Range(Math.max(a.min(), b.min()), Math.max(a.max(), b.max()), step)
                                : new Range(Math.min(a.min(), b.min()), Math.min(a.max(), b.max()), step));
    }
}
