package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.Method;

/** A hand-made lock released by a delete that does not check its owner in the same step. */
public record UnsafeUnlock(Facts facts) implements Rule {
    @Override
    public void check(Method method, Findings findings) {
        for (Operation delete : facts.operations().in(method)) {
            if (delete.effect() == Effect.DELETE && !delete.isInTransaction() && !isForced(delete)) {
                facts.locks().releasedBy(delete).ifPresent(acquire -> report(delete, acquire, findings));
            }
        }
    }

    /** Breaking a lock, whoever holds it, is what such a method is for. */
    private static boolean isForced(Operation delete) {
        return delete.outermost().stream()
                .allMatch(use -> use.path().stream()
                        .anyMatch(step -> Term.FORCED.isIn(step.method().name())));
    }

    private void report(Operation delete, Operation acquire, Findings findings) {
        // A general wrapper deletes whatever it is given; the fault is in the first method that knows it for a lock.
        Operation release = delete.innermost(step -> Locks.releases(step.method())
                || !step.key().isOpen()
                || facts.locks().releasedBy(step).isPresent());
        boolean compared = !facts.locks().ownerReads(release).isEmpty();
        findings.report(
                RuleId.UNSAFE_UNLOCK,
                release.place(),
                "The lock " + Phrases.key(delete)
                        + (compared
                                ? " is read, compared and deleted in separate commands. If it expires in between, this deletes the next holder's lock."
                                : " is released by a plain delete. If it has expired meanwhile, this deletes the next holder's lock."),
                "Compare the owner and delete in one step: RedisLocks.compareAndDelete(redis, key, token), or close a Lease from RedisLocks.acquire.",
                Findings.and(acquire.place(), "the lock is taken here", Findings.wrapperPath(release)),
                context -> new UnlockFix(context).of(release, acquire));
    }
}
