package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Amounts;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import org.jspecify.annotations.Nullable;

/**
 * A TTL as it is passed.
 *
 * @param unit the argument beside an {@link Role#AMOUNT}, where there is one
 * @param place the call that takes it in this role
 */
public record Lifetime(Value value, Role role, @Nullable Value unit, Place place) {
    /** In milliseconds. */
    public Amount read(Amounts amounts) {
        if (role == Role.AMOUNT) {
            return amounts.inUnit(value, unit == null ? Value.UNKNOWN : unit, place);
        }
        return role.kind() == Role.Kind.NUMBER ? amounts.of(value).takenAs(role.millis(), place) : amounts.of(value);
    }

    public Lifetime bound(Binding binding) {
        return new Lifetime(binding.apply(value), role, unit == null ? null : binding.apply(unit), place);
    }
}
