package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.family.Verdicts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.finding.Verdict;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.Numbers.Width;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws a cache entry's TTL at each write, from a window that ends where the author's TTL did. */
record JitterFix(FixContext context) {

    static final String MAY_BE_ZERO = "the TTL is not known to be positive, and Ttl refuses zero or less";

    /** The window is a fifth of the TTL, so a TTL of fewer steps than this has only one value in it. */
    private static final int FEWEST_STEPS = 5;

    Optional<Fix> of(Operation site) {
        TtlArgument argument = TtlArgument.of(context, site).orElse(null);
        Amount ttl = Objects.requireNonNull(site.ttl());
        if (argument == null || servesManyKeys(site) || ttl.is(Amount.Trait.CLOCK) || ttl.is(Amount.Trait.ALIGNED)) {
            return Optional.empty();
        }
        Length length = argument.length();
        List<Operation> served = context.operationsAt(site.place()).stream()
                .filter(other -> other.equals(site) || lastsBy(other, length.value()))
                .toList();
        if (served.stream().flatMap(this::evidence).anyMatch(Verdict::isState)) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(site.method());
        served.stream()
                .flatMap(this::evidence)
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
        rewrite.reviewUnless(
                !site.command().row().owner().equals(Catalogue.SOURCELESS),
                "the wrapper has no source here, so what it does with the number is a guess");
        rewrite.reviewUnless(new Numbers(context).isPositive(length.value(), site.place()), MAY_BE_ZERO);
        argument.doubts().forEach(rewrite::review);
        return draw(argument, ttl, rewrite) ? rewrite.as("Draw the TTL for each write") : Optional.empty();
    }

    /** One draw for a whole batch would spread nothing. */
    private static boolean servesManyKeys(Operation site) {
        return site.command().row().takesBatch()
                || site.path().stream()
                        .skip(1)
                        .anyMatch(step -> step.place().scope().loops().stream().anyMatch(step.key()::changesIn));
    }

    /** One call of a wrapper may hand its TTL to several commands, a lock among them. */
    private static boolean lastsBy(Operation operation, Value ttl) {
        Lifetime lifetime = operation.command().lifetime();
        return lifetime != null && Values.contains(lifetime.value(), part -> Values.same(part, ttl));
    }

    private Stream<Verdict> evidence(Operation site) {
        return context.facts().verdicts().usesOf(site).stream().map(Verdicts.Use::verdict);
    }

    /** A method that takes any key may get a token's from another module, or tomorrow, unless it loads on a miss itself. */
    private boolean servesOnlyWhatIsSeen(Operation site) {
        return site.outermost().stream().allMatch(use -> {
            List<Operation> path = use.path();
            for (int i = path.indexOf(site); i >= 0; i--) {
                Operation step = path.get(i);
                if (!takesAnyKey(step) || context.facts().verdicts().of(step).kind() == Verdict.Kind.PROVEN_CACHE) {
                    return true;
                } else if (!step.method().isPrivate()) {
                    return false;
                }
            }
            return true;
        });
    }

    private static boolean takesAnyKey(Operation step) {
        Key key = step.key();
        return key.wildcards().stream()
                .anyMatch(wildcard -> (wildcard.kind() != Key.Kind.ID || !key.hasBusinessWord())
                        && (wildcard.open() || Values.bare(wildcard.value()) instanceof Value.Parameter));
    }

    /** False where the call's unit is too coarse to hold a spread. */
    private boolean draw(TtlArgument argument, Amount ttl, Rewrite rewrite) {
        Length length = argument.length();
        Scale given = length.scale();
        Expr unit = length.unit();
        double least = given == null
                ? ttl.range().min()
                : context.amount(length.value()).range().min() * given.millis();
        Scale scale = length.isDuration()
                ? Scale.MILLISECONDS
                : unit == null
                        ? Objects.requireNonNull(given)
                        : given == Scale.MILLISECONDS || least < FEWEST_STEPS * 1_000
                                ? Scale.MILLISECONDS
                                : Scale.SECONDS;
        long step = Math.max(scale.millis(), argument.resolution());
        // Above seconds the draw is rounded down, which takes one step more.
        if (least < FEWEST_STEPS * step * (step > 1_000 ? 2 : 1)) {
            return false;
        }
        // Any whole number of seconds has a whole second in its window.
        boolean inWholeSeconds = step == 1_000 && given != null && given != Scale.MILLISECONDS;
        rewrite.reviewUnless(
                ttl.isKnown() || step == 1 || inWholeSeconds,
                "the TTL's length is not known, and a short one cannot be spread in this unit");
        String next = length.isDuration()
                ? ".next()"
                : scale.compareTo(Scale.SECONDS) <= 0
                        ? ".next" + scale.word() + "()"
                        : ".next().to" + scale.word() + "()";
        String cast = argument.width() == Width.INT && !length.isDuration() ? "(int) " : "";
        Length.AsDuration base = length.asDuration(context, rewrite);
        rewrite.surround(
                length.expr().span(),
                cast + rewrite.runtime("Ttl") + ".atMost(" + base.before(),
                base.kept().span(),
                base.after() + ")" + next);
        if (unit instanceof Expr.Select select && given != null) {
            rewrite.replace(
                    new Span(
                            unit.span().end() - select.name().length(),
                            unit.span().end()),
                    scale.name());
        } else if (unit != null && given != scale) {
            rewrite.replace(unit.span(), rewrite.timeUnit(scale.name()));
        }
        return true;
    }
}
