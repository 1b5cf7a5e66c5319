package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Units;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import java.util.List;
import java.util.Optional;

/** Jitter too small to spread anything. */
public record NarrowJitter(Facts facts) implements Rule {
    private static final double ENOUGH = 0.1;

    /** Allows for rounding, as in {@code (long) (Math.random() * 360)}. */
    private static final double TOLERANCE = 0.999;

    @Override
    public void check(Method method, Findings findings) {
        for (Operation site : facts.operations().in(method)) {
            Amount ttl = site.ttl();
            if (ttl != null
                    && site.choosesTtl()
                    && isNarrow(ttl)
                    && !TtlUnitMismatch.isConfused(site)
                    && !facts.seeds().isFaulty(ttl)
                    && !JitterDrawnOnce.appliesTo(site)) {
                Draw draw = ttl.draws().get(0);
                Place here = draw.placeIn(method);
                Range range = ttl.range();
                findings.report(
                        RuleId.NARROW_JITTER,
                        here == null ? draw.place() : here,
                        range.isSingle()
                                ? "The random part is always the same, so every key gets " + Units.format(range.min())
                                        + ". Look for an integer division or an empty range."
                                : "The TTL varies by only " + Units.format(Math.ceil(range.width())) + " on "
                                        + Units.format(range.min())
                                        + ", which is under 10%. The keys still expire almost together.",
                        "Spread it by a fifth or more: Ttl.atLeast(base, 0.2) or Ttl.atMost(base).",
                        Findings.and(site.place(), "the TTL is used here", List.of()),
                        context -> here == null ? Optional.empty() : new JitterFix(context).of(site));
            }
        }
    }

    private static boolean isNarrow(Amount ttl) {
        return !ttl.draws().isEmpty()
                && ttl.isPositiveAsConfigured()
                && ttl.range().width() < ENOUGH * TOLERANCE * ttl.range().min();
    }
}
