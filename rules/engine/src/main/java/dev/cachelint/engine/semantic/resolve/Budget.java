package dev.cachelint.engine.semantic.resolve;

import java.util.function.Supplier;

/** Bounds one question, with all that it asks in turn, so that cyclic and explosive code ends in "unknown". */
public final class Budget {
    private static final int MAX_STEPS = 20_000;
    private static final int MAX_DEPTH = 500;

    private int steps;
    private int depth;

    /** The work's result, or the fallback once the budget is spent. */
    public <T> T spend(Supplier<T> work, T fallback) {
        if (depth == 0) {
            steps = 0;
        }
        if (++steps > MAX_STEPS || depth >= MAX_DEPTH) {
            return fallback;
        }
        depth++;
        try {
            return work.get();
        } finally {
            depth--;
        }
    }
}
