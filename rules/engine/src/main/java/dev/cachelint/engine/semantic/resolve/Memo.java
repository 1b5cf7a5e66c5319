package dev.cachelint.engine.semantic.resolve;

import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.source.Limits;
import java.util.IdentityHashMap;
import java.util.function.Function;

/** Answers one kind of question once for each value. A value that leads back to itself gets the answer for a cycle. */
public final class Memo<V extends Value, T> {
    /** Filled in afterwards, which spares a look-up: an identity hash is slow in a JVM that has just started. */
    private static final class Answer<T> {
        T value;

        Answer(T value) {
            this.value = value;
        }
    }

    private final IdentityHashMap<V, Answer<T>> answers = new IdentityHashMap<>();
    private final Limits limits;
    private final Function<V, T> work;
    private final T inCycle;

    public Memo(Limits limits, Function<V, T> work, T inCycle) {
        this.limits = limits;
        this.work = work;
        this.inCycle = inCycle;
    }

    public T of(V value) {
        Answer<T> known = answers.get(value);
        if (known == null) {
            Answer<T> fresh = new Answer<>(inCycle);
            answers.put(value, fresh);
            try {
                fresh.value = limits.step(() -> work.apply(value));
            } catch (RuntimeException | Error e) {
                // A question that reached a limit has no answer to remember.
                answers.remove(value);
                throw e;
            }
            return fresh.value;
        }
        return known.value;
    }
}
