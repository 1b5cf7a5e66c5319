package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.Numbers;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import java.util.Optional;

/** Makes the pause between attempts random, and in a loop longer each time. The loop's own limits stay. */
record BackoffFix(FixContext context) {
    private static final String MAY_GIVE_UP =
            "a count, a deadline or other work in the retry may depend on their length";

    Optional<Fix> of(Retries.Retry retry) {
        return switch (retry.pauses().size()) {
            case 0 -> addPause(retry.attempt());
            case 1 -> changePause(retry, retry.pauses().get(0));
            default -> Optional.empty();
        };
    }

    private Optional<Fix> changePause(Retries.Retry retry, Retries.Pause pause) {
        Value.Call sleep = pause.call();
        if (!(pause.place().expr() instanceof Expr.Call written)
                || !context.resolver().means(sleep, Meaning.PAUSE)
                || !Term.SLEEPING.has(sleep.name())
                || written.arguments().size() != 1) {
            return Optional.empty();
        }
        Outline outline = context.outline(pause.place().method());
        Expr count = written.arguments().get(0);
        boolean inMillis = TypeGroup.THREAD.has(Outline.nameOf(written.target()))
                && context.resolver().kindOf(sleep.argument(0)) == Role.Kind.NUMBER;
        Scale scale =
                inMillis ? Scale.MILLISECONDS : Scale.spelt(written.target()).orElse(null);
        if (scale == null || !pause.length().isPositive() || !context.isPure(outline.method(), count)) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(outline.method());
        if (new RetryLimits(context, retry.attempt(), retry.loop(), pause.place()).areAbsent()
                && new Numbers(context).isPositive(sleep.argument(0), pause.place())) {
            return drawBelow(written, count, scale, pause.length(), rewrite);
        }
        Object outer = outline.ancestors(written)
                .filter(node -> node instanceof Stmt.Loop || node instanceof Expr || node instanceof Stmt.LocalType)
                .findFirst()
                .orElse(null);
        if (retry.loop() == null
                || !rewrite.has("runtime")
                || !(outer instanceof Stmt.Loop loop)
                || !(outline.parent(loop) instanceof Stmt.Block)
                || Trees.has(count, Expr.Name.class, name -> outline.declares(name.name()))) {
            return addJitter(count, pause.length(), rewrite);
        }
        rewrite.review("the pauses grow, and " + MAY_GIVE_UP);
        String backoff = outline.freshName("backoff" + numberOf(retry));
        String failures = outline.freshName("failures" + numberOf(retry));
        String first = new Length(count, sleep.argument(0), scale, null)
                .asDuration(context, rewrite)
                .quoted(rewrite);
        String cap =
                Scale.literal(Math.max(1_000, 4 * (long) pause.length().range().max() * scale.millis()), rewrite);
        String type = rewrite.runtime("Backoff");
        rewrite.insertBefore(
                loop, type + " " + backoff + " = " + type + ".exponential().withDelays(" + first + ", " + cap + ");");
        rewrite.insertBefore(loop, "int " + failures + " = 0;");
        rewrite.replace(written.span(), "Thread.sleep(" + backoff + ".delay(++" + failures + ").toMillis())");
        return rewrite.as("Back off with jitter");
    }

    /** From half the pause to all of it, so that nobody waits longer for a free lock than before. */
    private static Optional<Fix> drawBelow(Expr.Call sleep, Expr count, Scale scale, Amount length, Rewrite rewrite) {
        String drawn = rewrite.threadRandom() + ".nextLong(";
        if (count instanceof Expr.Literal) {
            long millis = (long) (length.range().max() * scale.millis());
            drawn += millis / 2 + ", " + (millis + 1) + (millis >= Integer.MAX_VALUE ? "L)" : ")");
        } else {
            String millis = scale == Scale.MILLISECONDS
                    ? rewrite.quotePrimary(count)
                    : rewrite.timeUnit(scale.name()) + ".toMillis(" + rewrite.quote(count) + ")";
            drawn += millis + " / 2, " + millis + " + 1L)";
        }
        rewrite.replace(
                scale == Scale.MILLISECONDS ? count.span() : sleep.span(),
                scale == Scale.MILLISECONDS ? drawn : "Thread.sleep(" + drawn + ")");
        return rewrite.as("Add jitter to the pause");
    }

    /** Where the attempts cannot be counted, the pause is only made random. */
    private static Optional<Fix> addJitter(Expr count, Amount length, Rewrite rewrite) {
        rewrite.review("the pauses are up to twice as long, and " + MAY_GIVE_UP);
        String base = rewrite.quotePrimary(count);
        String bound = length.range().min() < 2 ? base + " + 1" : rewrite.quote(count);
        rewrite.replace(count.span(), base + " + " + rewrite.threadRandom() + ".nextLong(" + bound + ")");
        return rewrite.as("Add jitter to the pause");
    }

    /** The fixes for two loops of one method are made apart, and must not pick one name. */
    private String numberOf(Retries.Retry retry) {
        int index = context.facts().retries().in(retry.attempt().method()).stream()
                .map(Retries.Retry::loop)
                .distinct()
                .toList()
                .indexOf(retry.loop());
        return index > 0 ? String.valueOf(index + 1) : "";
    }

    /** At the end of the loop's body, where control gets only after a failed attempt. It throws no checked exception. */
    private Optional<Fix> addPause(Operation attempt) {
        Outline outline = context.outline(attempt.method());
        Object outer = outline.ancestors(attempt.place().expr())
                .filter(node -> node instanceof Stmt.Loop || node instanceof Expr.Lambda)
                .findFirst()
                .orElse(null);
        if (!(outer instanceof Stmt.Loop loop)
                || !loop.testsFirst()
                || !(loop.body() instanceof Stmt.Block body)
                || Trees.has(body, Stmt.Continue.class)) {
            return Optional.empty();
        }
        Stmt last = Outline.lastOf(body);
        if (last != null
                && !(last instanceof Stmt.Evaluate)
                && !(last instanceof Stmt.If test && test.otherwise() == null)) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(attempt.method());
        rewrite.review("a waiter now pauses for 10 to 50 ms, and the loop still has only its own limits");
        String pause = rewrite.type("java.util.concurrent.locks.LockSupport") + ".parkNanos("
                + rewrite.timeUnit(Scale.MILLISECONDS.name()) + ".toNanos(" + rewrite.threadRandom()
                + ".nextLong(10, 50)));";
        if (last == null) {
            String brace = body.span().of(attempt.method().file().text()).equals(";") ? " {" : "{";
            String lineBreak = rewrite.lineBreak(loop.span().start());
            rewrite.replace(body.span(), brace + lineBreak + rewrite.indentation() + pause + lineBreak + "}");
        } else {
            rewrite.insert(last.span().end(), rewrite.lineBreak(last.span().start()) + pause);
        }
        return rewrite.as("Pause between attempts, with jitter");
    }
}
