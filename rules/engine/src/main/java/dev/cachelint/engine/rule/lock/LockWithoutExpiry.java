package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.WriteReply;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.rule.write.LeaseFix;
import dev.cachelint.engine.semantic.program.Method;

/** A hand-made lock that never expires. */
public record LockWithoutExpiry(Facts facts) implements Rule {
    @Override
    public void check(Method method, Findings findings) {
        for (Operation lock : facts.operations().in(method)) {
            if (lock.isOutermost() && !lock.expires() && facts.locks().isHandMade(lock) && !getsExpiry(lock)) {
                Operation taken = lock.innermost(step -> facts.locks().isHandMade(step)
                        && !step.leavesTtlOpen()
                        && step.outermost().stream().noneMatch(this::getsExpiry));
                findings.report(
                        RuleId.LOCK_WITHOUT_EXPIRY,
                        taken.place(),
                        "The lock " + Phrases.key(taken)
                                + " is taken with no expiry. If its holder dies, nobody can take it again.",
                        "Give it a lease in the same command: SET NX PX, or RedisLocks.acquire(key, lease).",
                        Findings.wrapperPath(taken),
                        context -> new LeaseFix(context).of(taken));
            }
        }
    }

    /** In its own method, or in a wrapper under it. */
    private boolean getsExpiry(Operation lock) {
        return lock.path().stream().anyMatch(this::isExpiredLater);
    }

    private boolean isExpiredLater(Operation lock) {
        return facts.operations().onSameKey(lock).stream()
                .anyMatch(other -> (other.effect() == Effect.EXPIRE || other.effect() == Effect.SET)
                        && other.expires()
                        && !other.equals(lock)
                        && lock.place().order() <= other.place().order()
                        && !WriteReply.followsLoss(lock, other, facts.resolver()));
    }
}
