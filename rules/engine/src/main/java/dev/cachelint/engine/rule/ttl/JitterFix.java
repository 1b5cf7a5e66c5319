package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Catalogue;
import dev.cachelint.engine.rule.CacheProof;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Trees;
import java.util.Objects;
import java.util.Optional;

/** Draws a cache entry's TTL at each write, from a window that ends where the author's TTL did. */
record JitterFix(FixContext context) {
    /** For a TTL that is fixed, or whose jitter is too narrow. */
    Optional<Fix> of(Operation site) {
        TtlArgument argument = site.effect().configures()
                ? null
                : TtlArgument.of(context, site).orElse(null);
        Amount ttl = Objects.requireNonNull(site.ttl());
        Rewrite rewrite = context.rewrite(site.method());
        if (argument == null
                || ttl.is(Amount.Trait.CLOCK)
                || ttl.is(Amount.Trait.ALIGNED)
                || isWrittenInBulk(site)
                || !new CacheProof(context).weigh(site, rewrite)) {
            return Optional.empty();
        }
        rewrite.reviewUnless(
                !site.command().row().owner().equals(Catalogue.SOURCELESS),
                "the wrapper has no source here, so what it does with the number is a guess");
        argument.doubts().forEach(rewrite::review);
        return new DrawnTtl(context, site, rewrite).replace(argument, withoutJitter(site, argument.length()))
                ? rewrite.as(ttl.draws().isEmpty() ? "Draw the TTL for each write" : "Draw the TTL from a wider window")
                : Optional.empty();
    }

    /** One draw for a whole batch would spread nothing. */
    static boolean isWrittenInBulk(Operation site) {
        return site.command().row().takesBatch()
                || site.path().stream()
                        .skip(1)
                        .anyMatch(step -> step.place().scope().loops().stream()
                                .anyMatch(loop -> step.key().changesIn(loop)));
    }

    /** Of {@code 3600 + random.nextInt(10)} the 3600. A draw that lies deeper stays. */
    private Length withoutJitter(Operation site, Length length) {
        if (Trees.withoutParens(length.expr()) instanceof Expr.Binary written
                && context.outline(site.method()).valueOf(written) instanceof Value.Arithmetic sum
                && sum.operator() == Operator.PLUS
                && context.amount(sum.left()).isPositive()
                && context.amount(sum.left()).draws().isEmpty()
                && !context.amount(sum.right()).draws().isEmpty()
                && context.amount(sum.right()).range().min() >= 0
                && context.isPure(site.method(), written.right())) {
            return new Length(written.left(), sum.left(), length.scale(), length.unit());
        }
        return length;
    }
}
