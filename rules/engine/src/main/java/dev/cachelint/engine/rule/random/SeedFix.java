package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.random.RandomSeeds;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.TimeUses;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import java.util.Optional;

/** Drops a generator's seed. */
record SeedFix(FixContext context) {
    Optional<Fix> of(RandomSeeds.Seed seed) {
        Outline outline = context.outline(seed.place().method());
        Rewrite rewrite = context.rewrite(outline.method());
        Expr generator;
        Expr value;
        if (seed.place().expr() instanceof Expr.New creation) {
            generator = creation;
            value = creation.arguments().get(0);
            if (outline.parent(creation) instanceof Expr.Call draw && isMeantAsBound(seed, draw)) {
                rewrite.insert(draw.span().end() - 1, rewrite.quote(value));
                rewrite.replace(value.span(), "");
                rewrite.review("the seed looks like a bound in the wrong place, which only its author can confirm");
                return rewrite.as("Make the seed the draw's bound");
            }
            rewrite.replace(value.span(), "");
        } else if (seed.place().expr() instanceof Expr.Call call
                && call.target() != null
                && outline.parent(call) instanceof Stmt.Evaluate statement
                && outline.parent(statement) instanceof Stmt.Block) {
            generator = call.target();
            value = call.arguments().get(0);
            rewrite.remove(statement);
            rewrite.reviewUnless(!Outline.nameOf(generator).isEmpty(), "the generator comes from elsewhere");
        } else {
            return Optional.empty();
        }
        TimeUses uses = new TimeUses(context);
        rewrite.reviewUnless(
                uses.drawsOnlyTimes(outline, generator),
                "the draws may reach more than TTLs and delays, and that code may rely on their order");
        rewrite.reviewUnless(
                !uses.metUnboundedDraw(), "a draw has no bound, so it could become any number, negative too");
        rewrite.reviewUnless(context.isPure(outline.method(), value), "the seed's expression may have an effect");
        return rewrite.as("Drop the seed");
    }

    /** {@code new Random(10).nextInt()}. */
    private boolean isMeantAsBound(RandomSeeds.Seed seed, Expr.Call draw) {
        Numbers numbers = new Numbers(context);
        Value drawn = context.outline(seed.place().method()).valueOf(draw);
        return numbers.width(drawn) == Numbers.Width.INT
                && context.resolver().means(drawn, Meaning.DRAW_WHOLE)
                && draw.arguments().isEmpty()
                && numbers.width(seed.value()) == Numbers.Width.INT
                && numbers.isPositive(seed.value(), seed.place());
    }
}
