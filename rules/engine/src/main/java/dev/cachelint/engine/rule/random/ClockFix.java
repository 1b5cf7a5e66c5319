package dev.cachelint.engine.rule.random;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.amount.Arithmetic;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.rule.length.Numbers.Width;
import dev.cachelint.engine.rule.length.TimeUses;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Trees;
import java.util.List;
import java.util.Optional;

/** Replaces a clock's remainder with a draw from the same range. */
record ClockFix(FixContext context) {
    Optional<Fix> of(Place place) {
        Outline outline = context.outline(place.method());
        Arithmetic.Remainder remainder =
                context.facts().amounts().arithmetic().asRemainder(outline.valueOf(place.expr()));
        List<Expr> operands = place.expr() instanceof Expr.Binary binary
                ? List.of(binary.left(), binary.right())
                : place.expr() instanceof Expr.Call call ? call.arguments() : List.of();
        // Where a caller supplies the clock, another may supply something else.
        if (remainder == null
                || operands.isEmpty()
                || !context.amount(remainder.dividend()).isClockReading()
                || context.amount(remainder.dividend()).is(Amount.Trait.FRACTIONAL)
                || context.amount(remainder.modulus()).is(Amount.Trait.FRACTIONAL)) {
            return Optional.empty();
        }
        Numbers numbers = new Numbers(context);
        Rewrite rewrite = context.rewrite(place.method());
        Width bound = numbers.width(remainder.modulus());
        Width width = numbers.width(remainder.dividend()).with(bound);
        Expr replaced = withoutNeedlessParens(outline, place.expr());
        if (bound == Width.INT
                && outline.parent(replaced) instanceof Expr.Cast cast
                && cast.type().name().equals("int")) {
            replaced = withoutNeedlessParens(outline, cast);
            width = Width.INT;
        } else if (bound == Width.INT && width == Width.LONG && place.expr() instanceof Expr.Call) {
            // floorMod(long, int) gives a long on Java 8 and an int later, and an int fits nearly wherever either did.
            width = Width.INT;
        }
        rewrite.reviewUnless(width != Width.UNKNOWN, "it cannot be seen whether the remainder is an int or a long");
        rewrite.reviewUnless(
                numbers.isPositive(remainder.modulus(), place),
                "the bound is not known to be positive, and a draw refuses zero or less");
        rewrite.reviewUnless(
                new TimeUses(context).isOnlyTime(outline, place.expr()),
                "the value may reach more than TTLs and delays");
        rewrite.reviewUnless(context.isPure(place.method(), operands.get(0)), "reading the clock may have an effect");
        rewrite.surround(
                replaced.span(),
                rewrite.threadRandom() + (width == Width.INT ? ".nextInt(" : ".nextLong("),
                Trees.withoutParens(operands.get(1)).span(),
                ")");
        return rewrite.as("Draw a random number");
    }

    /** After a keyword, as in {@code return(a % b)}, they also stand for a space. */
    private static Expr withoutNeedlessParens(Outline outline, Expr expr) {
        Expr outer = outline.withParens(expr);
        char before = outline.method().file().text().charAt(outer.span().start() - 1);
        return Character.isJavaIdentifierPart(before) ? expr : outer;
    }
}
