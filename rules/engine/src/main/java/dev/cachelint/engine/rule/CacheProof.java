package dev.cachelint.engine.rule;

import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import java.util.List;
import java.util.stream.Stream;

/** Whether a TTL may be shortened. */
public record CacheProof(FixContext context) {
    public boolean callsForJitter(Operation site) {
        return verdicts(site).allMatch(Verdict::isCache);
    }

    /** False for a deadline. What is not proven to be a cache gets its reasons for review. */
    public boolean weigh(Operation site, Rewrite rewrite) {
        List<Operation> served = context.operationsAt(site.place()).stream()
                .filter(other -> other.equals(site) || other.choosesTtl())
                .toList();
        if (served.stream().flatMap(this::verdicts).anyMatch(Verdict::isState)) {
            return false;
        }
        served.stream()
                .flatMap(this::verdicts)
                .flatMap(verdict -> verdict.reviewReasons().stream())
                .forEach(rewrite::review);
        // A kind of key counts as a cache if one caller shows it, though another may look like a deadline.
        rewrite.reviewUnless(
                site.outermost().stream()
                        .noneMatch(use -> context.facts().verdicts().of(use).isState()),
                "one of the callers looks like a deadline");
        rewrite.reviewUnless(
                served.stream().allMatch(this::servesOnlyWhatIsSeen),
                "other callers may store a deadline through " + site.method());
        return true;
    }

    private Stream<Verdict> verdicts(Operation site) {
        return context.facts().verdicts().usesOf(site).stream().map(Verdicts.Use::verdict);
    }

    /** A method that takes any key may get a token's from another module, or tomorrow, unless it loads on a miss itself. */
    private boolean servesOnlyWhatIsSeen(Operation site) {
        return site.outermost().stream().allMatch(use -> {
            List<Operation> path = use.path();
            for (int i = path.indexOf(site); i >= 0; i--) {
                Operation step = path.get(i);
                if (!takesAnyKey(step)
                        || context.facts().verdicts().of(step).kind() == Verdict.Kind.PROVEN_CACHE
                        || (i > 0 && marksAbsence(step))) {
                    return true;
                } else if (!step.method().isPrivate()) {
                    return false;
                }
            }
            return true;
        });
    }

    /** {@code if (loader.apply(id) == null) set(key, "")} says only that a load gave nothing, whoever passes the loader. */
    private boolean marksAbsence(Operation step) {
        return context.facts().verdicts().familyOf(step).followsMiss(step)
                && context.resolver().core(step.stored()) instanceof Value.Constant marker
                && "".equals(marker.value());
    }

    private static boolean takesAnyKey(Operation step) {
        Key key = step.key();
        return key.wildcards().stream()
                .anyMatch(wildcard -> (wildcard.kind() != Key.Kind.ID || !key.hasBusinessWord())
                        && (wildcard.open() || Values.bare(wildcard.value()) instanceof Value.Parameter));
    }
}
