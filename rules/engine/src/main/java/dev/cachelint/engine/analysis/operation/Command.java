package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.semantic.flow.Binding;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Operator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one client call asks for.
 *
 * @param keyValue for a bound client the client itself; for a batch, its map
 * @param value what is stored; for a lock attempt, how long it waits
 * @param options the arguments, such as {@code SetParams}, that may hold NX or a TTL
 * @param condition what must hold for the call to run
 */
public record Command(
        Effect effect,
        Row row,
        Value keyValue,
        Value value,
        @Nullable Lifetime lifetime,
        List<Value> options,
        Value condition) {
    Command bound(Binding binding, Place call) {
        Value inside = binding.apply(condition);
        Value outside = call.scope().condition();
        // Most wrappers test nothing, and each layer would make the condition longer.
        Value both =
                Values.same(outside, Value.TRUE) ? inside : new Value.Arithmetic(Operator.AND, inside, outside, call);
        return new Command(
                effect,
                row,
                binding.apply(keyValue),
                binding.apply(value),
                lifetime == null ? null : lifetime.bound(binding),
                binding.apply(options),
                both);
    }
}
