package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.retry.Retries;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import java.util.List;
import java.util.Set;

/** A retry of a lock or a read at a constant pace, or with no pause. */
public record FixedRetryDelay(Facts facts) implements Rule {
    private static final String REMEDY =
            "Wait longer each time, with jitter: Backoff.exponential(), or RedisLocks.acquire(key, lease, maxWait).";

    @Override
    public void check(Method method, Findings findings) {
        for (Retries.Retry retry : facts.retries().in(method)) {
            Operation attempt = retry.attempt();
            String what = (attempt.effect().reads() ? "read of " : "attempt on ") + Phrases.key(attempt);
            if (retry.pauses().isEmpty() && spins(retry)) {
                findings.report(
                        RuleId.FIXED_RETRY_DELAY,
                        attempt.place(),
                        "This " + what + " is repeated with no pause. Every waiter loads Redis as fast as it can.",
                        REMEDY,
                        Findings.wrapperPath(attempt),
                        context -> new BackoffFix(context).of(retry));
            } else if (!retry.pauses().isEmpty()
                    && retry.pauses().stream().allMatch(pause -> isConstant(pause.length(), retry))) {
                findings.report(
                        RuleId.FIXED_RETRY_DELAY,
                        retry.pauses().get(0).place(),
                        "The pause before the next " + what
                                + " is always the same. Waiters that failed together come back together.",
                        REMEDY,
                        Findings.and(attempt.place(), "what is retried", List.of()),
                        context -> new BackoffFix(context).of(retry));
            }
        }
    }

    /** A parameter stays the same throughout a loop, but recursion may pass on a longer one. */
    private static boolean isConstant(Amount length, Retries.Retry retry) {
        return length.isFixed()
                || (retry.loop() != null
                        && length.draws().isEmpty()
                        && length.traits().equals(Set.of(Amount.Trait.OPEN)));
    }

    /** A loop that reads a flag between pieces of work, or retries a transaction, is not waiting. */
    private boolean spins(Retries.Retry retry) {
        Operation attempt = retry.attempt();
        Scope loop = retry.loop();
        if (!attempt.effect().reads()) {
            return attempt.effect() == Effect.TRY_LOCK
                    || facts.locks().isNamedLock(attempt)
                    || facts.locks().isHandMade(attempt);
        }
        return loop != null
                && facts.resolver().trace(attempt.method()).calls().stream()
                        .filter(call -> call.place().scope().isWithin(loop)
                                && call.place().scope().comesRound())
                        .allMatch(call ->
                                Values.uses(attempt.call(), call.place()) || Values.uses(call, attempt.place()));
    }
}
