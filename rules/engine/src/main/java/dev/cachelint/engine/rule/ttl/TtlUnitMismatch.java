package dev.cachelint.engine.rule.ttl;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Lifetime;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.program.Method;
import java.util.Objects;

/** A TTL whose stated unit is not the one that the call takes. */
public record TtlUnitMismatch(Facts facts) implements Rule {
    /** No epoch time since 2001 is smaller, in milliseconds. */
    private static final double EARLIEST_EPOCH = 1e12;

    @Override
    public void check(Method method, Findings findings) {
        for (Operation operation : facts.operations().in(method)) {
            Amount ttl = operation.ttl();
            if (ttl == null || !isConfused(operation) || (operation.inner() != null && isConfused(operation.inner()))) {
                continue;
            }
            Amount.Mismatch mismatch = ttl.mismatch();
            // The conversion is at fault unless it is inside a wrapper, which cannot know what it is given.
            Place place =
                    mismatch != null && mismatch.place().method().equals(method) ? mismatch.place() : operation.place();
            findings.report(
                    RuleId.TTL_UNIT_MISMATCH,
                    place,
                    message(operation, ttl),
                    ttl.is(Amount.Trait.OVERFLOWS)
                            ? "Make the first factor a long, as in 30L * 24 * 60 * 60 * 1000, or pass a Duration."
                            : "Pass a Duration or a Ttl where the call takes one, or convert with TimeUnit. ExpiringWrites takes no bare numbers.",
                    Findings.wrapperPath(operation));
        }
    }

    static boolean isConfused(Operation operation) {
        Amount ttl = operation.ttl();
        Lifetime lifetime = operation.command().lifetime();
        if (ttl == null || lifetime == null) {
            return false;
        }
        if (ttl.is(Amount.Trait.OVERFLOWS)) {
            return true;
        }
        if (lifetime.role().isPointInTime()) {
            boolean length = ttl.epochs() == 0
                    && ttl.is(Amount.Trait.LENGTH)
                    && !ttl.is(Amount.Trait.CLOCK)
                    && (ttl.isKnown()
                            ? ttl.range().max() < EARLIEST_EPOCH && ttl.isPositive()
                            : ttl.is(Amount.Trait.CONVERTED));
            return length || ttl.mismatch() != null;
        }
        return ttl.isPointInTime() || ttl.mismatch() != null;
    }

    private static String message(Operation operation, Amount ttl) {
        Amount.Mismatch mismatch = ttl.mismatch();
        if (ttl.is(Amount.Trait.OVERFLOWS)) {
            return "This TTL is worked out in int arithmetic, which overflows. The key gets another length than was meant, often a negative one.";
        }
        boolean takesPoint =
                Objects.requireNonNull(operation.command().lifetime()).role().isPointInTime();
        if (!takesPoint && ttl.isPointInTime()) {
            return "An epoch time is passed where the call takes a length, so the key lives for decades.";
        }
        if (mismatch == null) {
            return "A length is passed where the call takes an epoch time. That lies in 1970, so the key is deleted at once.";
        }
        return mismatch.given() < mismatch.taken()
                ? "Milliseconds are passed where the call takes seconds, so the key lives a thousand times too long."
                : "Seconds are passed where the call takes milliseconds, so the key expires a thousand times too soon.";
    }
}
