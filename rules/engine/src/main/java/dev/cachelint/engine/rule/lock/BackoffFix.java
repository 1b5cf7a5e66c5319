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
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import java.util.Optional;

/** Makes the pause between attempts random, and in a loop longer each time. The loop's own limits stay. */
record BackoffFix(FixContext context) {
    Optional<Fix> of(Retries.Retry retry) {
        if (retry.pauses().isEmpty()) {
            return pauseInLoop(retry.attempt());
        } else if (retry.pauses().size() > 1) {
            return Optional.empty();
        }
        Value.Call sleep = retry.pauses().get(0).call();
        Amount length = retry.pauses().get(0).length();
        if (!(sleep.place().expr() instanceof Expr.Call written)
                || !context.resolver().means(sleep, Meaning.PAUSE)
                || !Term.SLEEPING.has(sleep.name())
                || written.arguments().size() != 1) {
            return Optional.empty();
        }
        Optional<Scale> scale = Scale.spelt(written.target()).isPresent()
                ? Scale.spelt(written.target())
                : Optional.of(Scale.MILLISECONDS)
                        .filter(millis -> Outline.nameOf(written.target()).equals(Thread.class.getSimpleName())
                                && context.resolver().kindOf(sleep.argument(0)) == Role.Kind.NUMBER);
        if (scale.isEmpty()
                || !length.isPositive()
                || !context.isPure(sleep.place().method(), written.arguments().get(0))) {
            return Optional.empty();
        }
        Outline outline = context.outline(sleep.place().method());
        Rewrite rewrite = context.rewrite(outline.method());
        Expr count = written.arguments().get(0);
        Object outer = outline.ancestors(written)
                .filter(node -> node instanceof Stmt.Loop || node instanceof Expr || node instanceof Stmt.LocalType)
                .findFirst()
                .orElse(null);
        if (retry.loop() == null
                || !rewrite.has("runtime")
                || !(outer instanceof Stmt.Loop loop)
                || !(outline.parent(loop) instanceof Stmt.Block)
                || Outline.within(count, Expr.Name.class).stream().anyMatch(name -> outline.declares(name.name()))) {
            // There is nowhere to count the attempts, so the pause is only made random.
            rewrite.review("waiters pause for up to twice as long");
            String bound = length.range().min() < 2 ? rewrite.quotePrimary(count) + " + 1" : rewrite.quote(count);
            rewrite.replace(
                    count.span(),
                    rewrite.quotePrimary(count) + " + " + rewrite.threadRandom() + ".nextLong(" + bound + ")");
            return rewrite.as("Add jitter to the pause");
        }
        rewrite.review("the pauses grow, so waiters may wait longer than they did");
        int ordinal = context.facts().retries().in(outline.method()).stream()
                .map(Retries.Retry::loop)
                .distinct()
                .toList()
                .indexOf(retry.loop());
        String suffix = ordinal > 0 ? String.valueOf(ordinal + 1) : "";
        String backoff = outline.freshName("backoff" + suffix);
        String failures = outline.freshName("failures" + suffix);
        String first = new Length(count, sleep.argument(0), scale.get(), null)
                .asDuration(context, rewrite)
                .quoted(rewrite);
        String cap = Scale.literal(
                Math.max(1_000, 4 * (long) length.range().max() * scale.get().millis()), rewrite);
        String type = rewrite.runtime("Backoff");
        String lineBreak = rewrite.lineBreak(loop.span().start());
        rewrite.insert(
                loop.span().start(),
                type + " " + backoff + " = " + type + ".exponential().withDelays(" + first + ", " + cap + ");"
                        + lineBreak + "int " + failures + " = 0;" + lineBreak);
        rewrite.replace(written.span(), "Thread.sleep(" + backoff + ".delay(++" + failures + ").toMillis())");
        return rewrite.as("Back off with jitter");
    }

    /** At the end of the loop's body, where control gets only after a failed attempt. It throws no checked exception. */
    private Optional<Fix> pauseInLoop(Operation attempt) {
        Outline outline = context.outline(attempt.method());
        Object outer = outline.ancestors(attempt.place().expr())
                .filter(node -> node instanceof Stmt.Loop || node instanceof Expr.Lambda)
                .findFirst()
                .orElse(null);
        if (!(outer instanceof Stmt.Loop loop)
                || !loop.testsFirst()
                || !(loop.body() instanceof Stmt.Block body)
                || !Outline.within(body, Stmt.Continue.class).isEmpty()) {
            return Optional.empty();
        }
        Stmt last = body.statements().isEmpty()
                ? null
                : body.statements().get(body.statements().size() - 1);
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
        String lineBreak = rewrite.lineBreak(loop.span().start());
        if (last == null) {
            rewrite.replace(
                    body.span(),
                    (body.span().of(outline.method().file().text()).equals(";") ? " {" : "{") + lineBreak
                            + rewrite.indentation() + pause + lineBreak + "}");
        } else {
            rewrite.insert(last.span().end(), rewrite.lineBreak(last.span().start()) + pause);
        }
        return rewrite.as("Pause between attempts, with jitter");
    }
}
