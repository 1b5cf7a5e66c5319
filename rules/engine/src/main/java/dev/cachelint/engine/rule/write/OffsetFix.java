package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Turns Spring's {@code set(key, value, offset)} into a write with a TTL. */
record OffsetFix(FixContext context) {
    Optional<Fix> of(Operation write) {
        if (!(write.call() instanceof Value.Call call) || !(write.place().expr() instanceof Expr.Call written)) {
            return Optional.empty();
        }
        int index = write.command().row().indexOf(Role.OFFSET);
        Amount number = context.amount(call.argument(index));
        List<String> ignoring = context.client(write).dialect().words("ignores-result");
        boolean reactive = !ignoring.isEmpty();
        // A reactive SETRANGE gives a length, and a SET a Boolean.
        Object parent = context.outline(write.method()).parent(written);
        boolean resultIgnored = parent instanceof Stmt.Evaluate
                || (parent instanceof Expr.Call next && next.arguments().isEmpty() && ignoring.contains(next.name()));
        if (number.isNever() || (reactive && !resultIgnored)) {
            return Optional.empty();
        }
        Scale scale = number.unit() == 1 ? Scale.MILLISECONDS : Scale.SECONDS;
        Rewrite rewrite = context.rewrite(write.method());
        rewrite.review("the number is taken to be a TTL in " + scale.name().toLowerCase(Locale.ROOT)
                + ", and the key, which never expired, now will");
        Length length = new Length(written.arguments().get(index), call.argument(index), scale, null);
        boolean spread = rewrite.has("runtime")
                && number.isFixed()
                && context.facts().verdicts().usesOf(write).stream()
                        .allMatch(use -> use.verdict().isCache());
        boolean takesDuration = reactive || rewrite.has("spring-set-duration");
        Span span = length.expr().span();
        if (spread || takesDuration) {
            Length.AsDuration base = length.asDuration(context, rewrite);
            String draw = !spread
                    ? ""
                    : takesDuration ? ").next()" : ").nextMillis(), " + rewrite.timeUnit(Scale.MILLISECONDS.name());
            rewrite.surround(
                    span,
                    (spread ? rewrite.runtime("Ttl") + ".atMost(" : "") + base.before(),
                    base.kept().span(),
                    base.after() + draw);
        } else {
            rewrite.insert(span.end(), ", " + rewrite.timeUnit(scale.name()));
        }
        return rewrite.as("Pass the number as a TTL");
    }
}
