package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import java.util.List;
import java.util.Optional;

/** Writes of many keys at once. */
public final class Batch {
    private Batch() {}

    /** The loop in which each round has another key, or the call that takes a map of them. */
    public static Optional<Place> loopOf(Operation write) {
        for (Operation step : write.path()) {
            // Far above a settled key, a loop is more likely to be working through a queue.
            for (Scope loop : step.inner() == null
                            || step.inner().key().isOpen()
                            || step.key().hasBusinessWord()
                    ? step.place().scope().loops()
                    : List.<Scope>of()) {
                if (step.key().changesIn(loop)) {
                    return Optional.of(loop.start());
                }
            }
        }
        return Optional.of(write.origin().place())
                .filter(any -> write.command().row().indexOf(Role.ENTRIES) >= 0);
    }
}
