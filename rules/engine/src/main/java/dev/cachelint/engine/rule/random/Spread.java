package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.List;

/** A draw that reaches a TTL or a retry delay. */
record Spread(Draw draw, Finding.Related use) {
    static List<Spread> in(Method method, Facts facts) {
        List<Spread> spreads = new ArrayList<>();
        for (Operation operation : facts.operations().in(method)) {
            for (Draw draw : drawsOf(operation)) {
                // Callers further out see the same draw, but are not where it is used.
                Operation use = operation.innermost(
                        step -> drawsOf(step).stream().map(Draw::place).anyMatch(draw.place()::equals));
                spreads.add(new Spread(draw, new Finding.Related(use.place().location(), "the TTL is used here")));
            }
        }
        for (Retries.Pause pause : facts.retries().delaysIn(method)) {
            for (Draw draw : pause.length().draws()) {
                spreads.add(new Spread(draw, new Finding.Related(pause.place().location(), "the delay is used here")));
            }
        }
        return spreads;
    }

    private static List<Draw> drawsOf(Operation operation) {
        Amount ttl = operation.ttl();
        return ttl == null ? List.of() : ttl.draws();
    }
}
