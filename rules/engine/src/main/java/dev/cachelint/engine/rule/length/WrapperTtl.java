package dev.cachelint.engine.rule.length;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.length.Numbers.Width;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters from which a wrapper makes its TTL. What it does to them, however deep, is learnt by reading the TTL
 * with sample numbers in their place.
 *
 * @param count the position of the number or Duration
 * @param unit the position of the {@code TimeUnit}, or -1
 */
public record WrapperTtl(Amounts amounts, Operation operation, int count, int unit) {
    /** Divisible by every unit that a wrapper may round to. */
    private static final long PROBE = 86_400_000;

    /** Empty unless the TTL is made from one number or Duration, and at most one {@code TimeUnit}. */
    public static Optional<WrapperTtl> of(Amounts amounts, Operation operation) {
        Method method = operation.method();
        Lifetime lifetime = operation.command().lifetime();
        List<Integer> counts = new ArrayList<>();
        List<Integer> units = new ArrayList<>();
        for (int i = 0; lifetime != null && i < method.parameters().size(); i++) {
            Value parameter = new Value.Parameter(method, i);
            if (Stream.of(lifetime.value(), lifetime.unit())
                    .anyMatch(value -> value != null
                            && Values.contains(
                                    value, part -> part instanceof Value.Parameter && part.equals(parameter)))) {
                (method.parameterType(i).is(TypeGroup.CONCURRENT_UNIT) ? units : counts).add(i);
            }
        }
        if (counts.size() != 1 || units.size() > 1) {
            return Optional.empty();
        }
        WrapperTtl wrapper = new WrapperTtl(amounts, operation, counts.get(0), units.isEmpty() ? -1 : units.get(0));
        return wrapper.takesDuration() || Width.of(method.parameterType(wrapper.count)) != Width.UNKNOWN
                ? Optional.of(wrapper)
                : Optional.empty();
    }

    public boolean takesDuration() {
        return operation.method().parameterType(count).is(TypeGroup.DURATION);
    }

    /** What one of the count is worth, if the TTL is in proportion to it. A unit is taken to be milliseconds. */
    public Optional<Scale> scale(@Nullable Value receiver, List<Value> given) {
        double whole = read(receiver, given, PROBE, Scale.MILLISECONDS);
        boolean heedsUnit =
                unit < 0 || (whole == PROBE && read(receiver, given, PROBE, Scale.SECONDS) == 1_000 * whole);
        return heedsUnit
                        && read(receiver, given, 2 * PROBE, Scale.MILLISECONDS) == 2 * whole
                        && (!takesDuration() || whole == PROBE)
                ? Scale.lasting(whole / PROBE)
                : Optional.empty();
    }

    /** The least change of length, in milliseconds, that the wrapper does not round away. */
    public long resolution(@Nullable Value receiver, List<Value> given) {
        long own = scale(receiver, given).orElseThrow().millis();
        return Arrays.stream(Scale.values())
                .map(Scale::millis)
                .filter(step ->
                        step >= own && read(receiver, given, PROBE + step / own, Scale.MILLISECONDS) > PROBE * own)
                .findFirst()
                .orElse(Scale.DAYS.millis());
    }

    private double read(@Nullable Value receiver, List<Value> given, long number, Scale scale) {
        List<Value> arguments = new ArrayList<>(given);
        while (arguments.size() <= Math.max(count, unit)) {
            arguments.add(Value.UNKNOWN);
        }
        arguments.set(count, new Value.Constant(number));
        if (unit >= 0) {
            arguments.set(unit, new Value.Constant(scale.name()));
        }
        Amount ttl = Objects.requireNonNull(operation.command().lifetime())
                .bound(new Binding(operation.method(), receiver, arguments))
                .read(amounts);
        return ttl.isKnown() && ttl.range().isSingle() ? ttl.range().min() : Double.NaN;
    }
}
