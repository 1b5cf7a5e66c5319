package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.source.Limits;
import java.util.IdentityHashMap;
import java.util.function.Function;

/** Answers one kind of question once for each value. A value that leads back to itself gets the answer for a cycle. */
public final class Memo<V extends Value, T> {
    private final IdentityHashMap<V, T> known = new IdentityHashMap<>();
    private final Limits limits;
    private final Function<V, T> work;
    private final T inCycle;

    public Memo(Limits limits, Function<V, T> work, T inCycle) {
        this.limits = limits;
        this.work = work;
        this.inCycle = inCycle;
    }

    public T of(V value) {
        T answer = known.putIfAbsent(value, inCycle);
        if (answer == null) {
            try {
                answer = limits.step(() -> work.apply(value));
            } finally {
                // A question that reached a limit has no answer to remember.
                if (answer == null) {
                    known.remove(value);
                }
            }
            known.put(value, answer);
        }
        return answer;
    }
}
