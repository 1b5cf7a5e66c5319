package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Range;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.operation.Batch;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.spring.SpringCaching;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.DurationText;
import dev.cachelint.engine.knowledge.KnownProperty;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Expr;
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

    private record Fault(Operation site, Operation worst) {}

    @Override
    public void check(Method method, Findings findings) {
        // One call may write several tiers, and is one fault.
        Map<Place, Fault> faults = new LinkedHashMap<>();
        for (Operation site : facts.operations().in(method)) {
            if (site.choosesTtl()
                    && (isFixed(site) || facts.resolver().program().mayHaveHeirs(method.owner()))
                    && !AnnotatedTtl.isChosenByAnnotation(site)
                    && !isLeftToUnseenCallers(site)
                    && !new SpreadingWriters(facts).serve(site)
                    && !new GuardedCaches(facts, site).areAll()) {
                judge(site)
                        .ifPresent(fault -> faults.merge(
                                site.place(),
                                fault,
                                (one, other) -> rule(other.worst).compareTo(rule(one.worst)) < 0 ? other : one));
            }
        }
        for (Fault fault : faults.values()) {
            List<Verdicts.Use> uses = new ArrayList<>();
            facts.operations().at(fault.site.place()).stream()
                    .filter(Operation::choosesTtl)
                    .forEach(site -> uses.addAll(facts.verdicts().usesOf(site)));
            report(fault.site, fault.worst, uses, findings);
        }
    }

    /** A TTL that serves a deadline too is a fault only where some other use is shown to be a cache. */
    private Optional<Fault> judge(Operation site) {
        List<Verdicts.Use> uses = facts.verdicts().usesOf(site);
        return uses.stream()
                .filter(use -> use.verdict().isCache() && isFixed(use.operation()))
                .filter(use -> use.showsLoad() || !servesDeadline(uses))
                .map(Verdicts.Use::operation)
                .min(Comparator.comparing(FixedTtl::rule))
                .map(worst -> new Fault(site, worst));
    }

    private static boolean servesDeadline(List<Verdicts.Use> uses) {
        return uses.stream().anyMatch(use -> use.verdict().isState());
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

    /** Callers that cannot be seen may all be deadlines. */
    private boolean isLeftToUnseenCallers(Operation site) {
        return !facts.resolver().program().isComplete()
                && facts.verdicts().usesOf(site).stream()
                        .anyMatch(
                                use -> !use.showsLoad() || use.operation().key().isOpen());
    }

    private String cacheOf(Operation configuration) {
        String name = facts.verdicts().cacheName(configuration);
        return !name.isEmpty()
                        && !configuration.effect().isLocal()
                        && SpringCaching.around(configuration.method(), facts.resolver())
                                .methods(TypeGroup.NAMED_CACHE)
                                .stream()
                                .anyMatch(use -> use.cache().equals(name))
                ? "`" + name + "`"
                : "this cache";
    }

    private static RuleId rule(Operation operation) {
        if (operation.effect().isLocal()) {
            return RuleId.FIXED_LOCAL_TTL;
        }
        return operation.effect().configures() || operation.key().varies()
                ? RuleId.FIXED_TTL
                : RuleId.FIXED_SINGLE_KEY_TTL;
    }

    private void report(Operation site, Operation use, List<Verdicts.Use> uses, Findings findings) {
        String length = Phrases.length(Objects.requireNonNull(use.ttl()));
        Optional<Place> loop = use.effect().configures()
                ? Optional.empty()
                : Batch.loopOf(Objects.requireNonNullElse(use.write(), use)).or(() -> Batch.loopOf(use));
        String message;
        if (use.effect().configures()) {
            message = "Every entry of " + cacheOf(use) + " gets " + length
                    + ". Entries loaded together expire together, and reload at once.";
        } else if (rule(use) == RuleId.FIXED_SINGLE_KEY_TTL) {
            message = "The key " + Phrases.key(use.key()) + " always gets " + length
                    + ". It expires with whatever was written beside it, and then all its readers miss at once.";
        } else {
            String every = Phrases.everyKey(use.key());
            message = "E" + every.substring(1) + " gets " + length
                    + (use.general().equals(use) || use.runner().equals(site.runner())
                            ? ""
                            : " in " + use.runner().simpleName())
                    + loop.map(place -> ", and " + place.method() + " writes them in one "
                                    + (place.expr() instanceof Expr.Call ? "batch" : "loop")
                                    + ", which is the worst case. ")
                            .orElse(". ")
                    + TOGETHER;
        }
        List<Finding.Related> related = Findings.wrapperPath(site);
        if (!use.general().equals(site)
                && !use.key().pattern().equals(site.key().pattern())) {
            related = Findings.and(use.place(), "the key comes from " + use.method(), related);
        }
        if (loop.isPresent() && rule(use) == RuleId.FIXED_TTL) {
            related = Findings.and(loop.get(), "the keys are written together here", related);
        }
        String remedy = servesDeadline(uses)
                ? "Deadlines rely on this TTL too, so leave it as it is for them. Have " + use.method()
                        + " pass its own: Ttl.atMost(duration).next()."
                : new Client(facts, use).remedy("jitter") + (use.effect().configures() ? "" : OR_DEADLINE);
        GuardedCaches guarded = new GuardedCaches(facts, site);
        if (guarded.isSpringCache()) {
            Range range = Objects.requireNonNull(use.ttl()).range();
            remedy += " "
                    + Phrases.setting(
                            KnownProperty.GUARDED_CACHE,
                            guarded.unguarded(),
                            range.isSingle() ? DurationText.of(range.min()) : "TTL");
        }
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
