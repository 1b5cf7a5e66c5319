package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.family.Evidence;
import dev.cachelint.engine.analysis.family.Purposes;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A cache whose entries all get one TTL. It reports as FixedTtl, FixedSingleKeyTtl or FixedLocalTtl. */
public record FixedTtl(Facts facts) implements Rule {
    static final String TOGETHER = "Keys written together expire together, and their loads reach the database at once.";
    private static final String OR_DEADLINE = " If the exact length matters, say so with Ttl.exactly(...).";

    private record Verdict(Operation site, Operation worst) {}

    @Override
    public void check(Method method, Findings findings) {
        // One call may write several tiers, and is one fault.
        Map<Place, Verdict> verdicts = new LinkedHashMap<>();
        for (Operation site : facts.operations().in(method)) {
            if (site.choosesTtl()
                    && isFixed(site)
                    && !AnnotatedTtl.isChosenByAnnotation(site)
                    && !isLeftToUnseenCallers(site)
                    && !isSpreadByWriter(site)) {
                judge(site)
                        .ifPresent(verdict -> verdicts.merge(
                                site.place(),
                                verdict,
                                (one, other) -> rule(other.worst).compareTo(rule(one.worst)) < 0 ? other : one));
            }
        }
        for (Verdict verdict : verdicts.values()) {
            List<Purposes.Use> uses = new ArrayList<>();
            facts.operations().at(verdict.site.place()).stream()
                    .filter(Operation::choosesTtl)
                    .forEach(site -> uses.addAll(facts.purposes().usesOf(site)));
            report(verdict.site, verdict.worst, uses, findings);
        }
    }

    /** A TTL that serves a deadline too is a fault only where some other use is shown to be a cache. */
    private Optional<Verdict> judge(Operation site) {
        List<Purposes.Use> uses = facts.purposes().usesOf(site);
        return uses.stream()
                .filter(use -> use.evidence().callsForJitter() && isFixed(use.operation()))
                .filter(use -> use.evidence() != Evidence.SILENT || !servesDeadline(uses))
                .map(Purposes.Use::operation)
                .min(Comparator.comparing(FixedTtl::rule))
                .map(worst -> new Verdict(site, worst));
    }

    private static boolean servesDeadline(List<Purposes.Use> uses) {
        return uses.stream().anyMatch(use -> use.evidence().isDeadline());
    }

    static boolean isFixed(Operation operation) {
        Amount ttl = operation.ttl();
        Lifetime lifetime = operation.command().lifetime();
        return ttl != null
                && lifetime != null
                && ttl.isFixed()
                && !ttl.isNever()
                && !ttl.is(Amount.Trait.DELIBERATE)
                && !TtlUnitMismatch.isConfused(operation);
    }

    /** Our cache writer spreads whatever {@code entryTtl} was given. */
    private boolean isSpreadByWriter(Operation site) {
        return site.command().row().owner().equals("CacheConfiguration")
                && !facts.resolver()
                        .program()
                        .filesMentioning("JitteredCacheWriter")
                        .isEmpty();
    }

    /** Callers that cannot be seen may all be deadlines. */
    private boolean isLeftToUnseenCallers(Operation site) {
        return !facts.resolver().program().codebase().complete()
                && facts.purposes().usesOf(site).stream()
                        .anyMatch(use -> use.evidence() != Evidence.CACHE_SHAPE
                                || use.operation().key().isOpen());
    }

    private static RuleId rule(Operation operation) {
        if (operation.effect().isLocal()) {
            return RuleId.FIXED_LOCAL_TTL;
        }
        return operation.effect().configures() || operation.key().varies()
                ? RuleId.FIXED_TTL
                : RuleId.FIXED_SINGLE_KEY_TTL;
    }

    private void report(Operation site, Operation use, List<Purposes.Use> uses, Findings findings) {
        String length = Phrases.length(Objects.requireNonNull(use.ttl()));
        boolean batch =
                use.path().stream().anyMatch(step -> step.place().scope().loop() != null);
        String message;
        if (use.effect().configures()) {
            message = "Every entry of this cache gets " + length
                    + ". Entries loaded together expire together, and reload at once.";
        } else if (rule(use) == RuleId.FIXED_SINGLE_KEY_TTL) {
            message = "The key " + Phrases.key(use.key()) + " always gets " + length
                    + ". It expires with whatever was written beside it, and then all its readers miss at once.";
        } else {
            String every = Phrases.everyKey(use.key());
            message = "E" + every.substring(1) + " gets " + length
                    + (batch ? ", and they are written in one loop, which is the worst case. " : ". ") + TOGETHER;
        }
        List<Finding.Related> related = Findings.wrapperPath(site);
        if (!use.equals(site) && !use.key().pattern().equals(site.key().pattern())) {
            related = Findings.and(use.place(), "the key comes from " + use.method(), related);
        }
        String remedy = servesDeadline(uses)
                ? "Deadlines rely on this TTL too, so leave it as it is for them. Have " + use.method()
                        + " pass its own: Ttl.atMost(duration).next()."
                : new Client(facts, use).remedy("jitter") + (use.effect().configures() ? "" : OR_DEADLINE);
        findings.report(
                rule(use),
                site.place(),
                message,
                remedy,
                related,
                context -> site.effect().configures()
                        ? new BuilderFix(context).of(site)
                        : new JitterFix(context).of(site));
    }
}
