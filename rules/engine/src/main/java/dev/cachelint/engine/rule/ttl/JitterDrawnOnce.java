package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Draw;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A random TTL that is drawn once and then shared by all keys. */
public record JitterDrawnOnce(Facts facts) implements Rule {
    private record Sharing(Place place, Draw draw, String how) {}

    @Override
    public void check(Method method, Findings findings) {
        for (Operation operation : facts.operations().in(method)) {
            Amount ttl = operation.ttl();
            Sharing sharing = ttl == null || facts.seeds().isFaulty(ttl) ? null : sharing(operation, ttl);
            if (sharing != null) {
                findings.report(
                        RuleId.JITTER_DRAWN_ONCE,
                        sharing.place,
                        "This TTL is drawn once, " + sharing.how
                                + ". All keys share the one draw, so they still expire together.",
                        operation.effect().configures()
                                ? new Client(facts, operation).remedy("jitter")
                                : "Keep the policy and not the number: a Ttl, with ttl.next() at each write.",
                        Findings.and(operation.place(), "the TTL is used here", List.of()),
                        context -> fix(context, operation, sharing.draw));
            }
        }
    }

    private static Optional<Fix> fix(FixContext context, Operation operation, Draw draw) {
        // The edits must be in the finding's file, which is that of the draw.
        Place drawn = draw.sharedAt();
        boolean near =
                drawn == null || drawn.method().file().equals(operation.method().file());
        if (!near) {
            return Optional.empty();
        }
        return operation.effect().configures()
                ? new BuilderFix(context).of(operation)
                : new RedrawFix(context).of(operation, draw);
    }

    /** Whether this command, here or in any caller, has the fault. */
    static boolean appliesTo(Operation operation) {
        return operation.outermost().stream()
                .flatMap(use -> use.path().stream())
                .anyMatch(step -> step.ttl() != null && sharing(step, step.ttl()) != null);
    }

    /** Null unless every draw is shared: one that is made for each write spreads the keys by itself. */
    private static @Nullable Sharing sharing(Operation operation, Amount ttl) {
        Sharing first = null;
        for (Draw draw : ttl.draws()) {
            Sharing sharing = sharing(operation, draw);
            if (sharing == null) {
                return null;
            }
            first = first == null ? sharing : first;
        }
        return first;
    }

    private static @Nullable Sharing sharing(Operation operation, Draw draw) {
        Lifetime lifetime = Objects.requireNonNull(operation.command().lifetime());
        if (draw.kind() != Draw.Kind.RANDOM) {
            return null;
        }
        if (draw.sharedAt() != null) {
            return new Sharing(draw.sharedAt(), draw, "when the field is set");
        }
        Place here = draw.placeIn(operation.method());
        if (here == null || lifetime.role() == Role.POLICY) {
            return null;
        }
        if (operation.effect().configures()) {
            return new Sharing(here, draw, "when the cache is built");
        }
        if (operation.command().row().takesBatch() && operation.effect().writes()) {
            return new Sharing(here, draw, "for the whole batch");
        }
        for (Operation step : operation.path()) {
            // The loop may be in a wrapper that was handed the draw.
            Place drawn = draw.placeIn(step.method());
            for (Scope loop : step.place().scope().loops()) {
                if ((drawn == null || !drawn.scope().isWithin(loop))
                        && step.key().changesIn(loop)
                        && !listsKeysOfOneEntry(loop, step)) {
                    return new Sharing(here, draw, "before the loop that writes the keys");
                }
            }
        }
        return null;
    }

    /** {@code for (String key : List.of(byId, byEmail))} writes one value, whose keys should go together. */
    private static boolean listsKeysOfOneEntry(Scope loop, Operation write) {
        Value source = Values.bare(loop.subject());
        boolean spelledOut = source instanceof Value.Items
                || (source instanceof Value.Call list
                        && list.arguments().size() > 1
                        && Words.isTypeLike(Values.nameOf(list.receiver())));
        return spelledOut && !Values.changesIn(write.stored(), loop);
    }
}
