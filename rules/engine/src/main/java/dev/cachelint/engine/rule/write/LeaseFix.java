package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.edit.Scale;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.length.Length;
import dev.cachelint.engine.rule.length.TtlArgument;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Span;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes a lock with a lease, in the command that takes it. */
public record LeaseFix(FixContext context) {
    private static final int SECONDS = 30;

    public Optional<Fix> of(Operation lock) {
        if (!(lock.call() instanceof Value.Call)) {
            return Optional.empty();
        }
        Rewrite rewrite = context.rewrite(lock.method());
        rewrite.review("a lease of " + SECONDS + " seconds is a guess, and it must be longer than the work");
        Supplier<String> counted = () -> SECONDS + ", " + rewrite.timeUnit(Scale.SECONDS.name());
        Supplier<String> duration = () -> Scale.literal(SECONDS * 1_000, rewrite);
        Length given = TtlArgument.of(context, lock).map(TtlArgument::length).orElse(null);
        if (given != null) {
            // It is zero or less.
            Scale scale = given.scale();
            if (given.unit() != null) {
                rewrite.replace(
                        new Span(
                                given.expr().span().start(), given.unit().span().end()),
                        counted.get());
            } else {
                rewrite.replace(
                        given.expr().span(),
                        scale == null ? duration.get() : String.valueOf(Math.max(1, SECONDS * 1_000 / scale.millis())));
            }
        } else {
            Map<String, Supplier<String>> lease = Map.of(
                    "ttl", counted, "counted", counted, "duration", duration, "seconds", () -> String.valueOf(SECONDS));
            if (lock.inner() != null
                    || ExpiringWrite.inDialect(context, lock, lease, rewrite)
                            .filter(merged -> new WriteResult(context, lock).replace(merged, rewrite))
                            .isEmpty()) {
                return Optional.empty();
            }
        }
        return rewrite.as("Take the lock with a lease");
    }
}
