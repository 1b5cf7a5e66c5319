package dev.cachelint.engine.fix;

import dev.cachelint.engine.amount.Amount;
import dev.cachelint.engine.catalogue.Role;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Expr;
import dev.cachelint.engine.model.Span;
import dev.cachelint.engine.model.Stmt;
import dev.cachelint.engine.operation.Operation;
import dev.cachelint.engine.source.Dependencies.Feature;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Turns Spring's {@code set(key, value, offset)} into a write with a TTL. */
record OffsetFix(Subject subject) {
    Optional<Fix> of(Operation write) {
        if (!(write.call() instanceof Value.Call call) || !(write.place().expr() instanceof Expr.Call written)) {
            return Optional.empty();
        }
        int index = write.command().row().indexOf(Role.OFFSET);
        Amount number = subject.amount(call.argument(index));
        boolean reactive = Values.contains(
                call.receiver(),
                part -> subject.resolver().typeOf(part).simpleName().startsWith("Reactive"));
        // A reactive SETRANGE gives a length, and a SET a Boolean.
        Object parent = subject.outline(write.method()).parent(written);
        boolean resultIgnored = parent instanceof Stmt.Evaluate
                || (parent instanceof Expr.Call next
                        && next.arguments().isEmpty()
                        && Set.of("subscribe", "then").contains(next.name()));
        if (number.isNever() || (reactive && !resultIgnored)) {
            return Optional.empty();
        }
        Scale scale = number.unit() == 1 ? Scale.MILLISECONDS : Scale.SECONDS;
        Rewrite rewrite = subject.rewrite(write.method());
        rewrite.review("the number is taken to be a TTL in " + scale.name().toLowerCase(Locale.ROOT)
                + ", and the key, which never expired, now will");
        Length length = new Length(written.arguments().get(index), call.argument(index), scale, null);
        boolean spread = number.isFixed()
                && subject.facts().purposes().usesOf(write).stream()
                        .allMatch(use -> use.evidence().callsForJitter());
        boolean takesDuration = reactive || rewrite.has(Feature.SPRING_SET_DURATION);
        Span span = length.expr().span();
        if (spread || takesDuration) {
            Length.AsDuration base = length.asDuration(subject, rewrite);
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
