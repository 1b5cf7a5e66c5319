package dev.cachelint.engine.fix;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.model.Expr;
import dev.cachelint.engine.model.Stmt;
import dev.cachelint.engine.rule.Generation;
import java.util.Optional;

/** Drops a generator's seed. */
record SeedFix(Subject subject) {
    Optional<Fix> of(Generation.Seed seed) {
        Outline outline = subject.outline(seed.place().method());
        Rewrite rewrite = subject.rewrite(outline.method());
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
        Destinations destinations = new Destinations(subject);
        rewrite.reviewUnless(
                destinations.drawsOnlyTimes(outline, generator),
                "the draws may reach more than TTLs and delays, and that code may rely on their order");
        rewrite.reviewUnless(
                !destinations.metUnboundedDraw(), "a draw has no bound, so it could become any number, negative too");
        rewrite.reviewUnless(Outline.isPure(value), "the seed's expression may have an effect");
        return rewrite.as("Drop the seed");
    }

    /** {@code new Random(10).nextInt()}. */
    private boolean isMeantAsBound(Generation.Seed seed, Expr.Call draw) {
        Numbers numbers = new Numbers(subject);
        return draw.name().equals("nextInt")
                && draw.arguments().isEmpty()
                && numbers.width(seed.value()) == Numbers.Width.INT
                && numbers.isPositive(seed.value(), seed.place());
    }
}
