package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.key.Key;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.Method;

/** A distributed lock whose key does not say what it guards. */
public record UnprefixedLockKey(Facts facts) implements Rule {
    @Override
    public void check(Method method, Findings findings) {
        for (Operation lock : facts.operations().in(method)) {
            if (lock.isOutermost()
                    && isBare(lock.key())
                    && (lock.effect() == Effect.LOCK || facts.locks().isHandMade(lock))) {
                Operation given = lock.innermost(
                        step -> isBare(step.key()) && step.outermost().stream().allMatch(use -> isBare(use.key())));
                findings.report(
                        RuleId.UNPREFIXED_LOCK_KEY,
                        given.place(),
                        "The lock key " + Phrases.key(lock.key())
                                + " has no business word. Any other feature that locks on the same "
                                + (lock.key().varies() ? "id" : "name") + " blocks this one.",
                        "Name what it guards, as in lock:product:10086: LockKey.of(\"product\", id).",
                        Findings.wrapperPath(given),
                        context -> new LockKeyFix(context).of(given));
            }
        }
    }

    private static boolean isBare(Key key) {
        return !key.parts().isEmpty()
                && !key.hasBusinessWord()
                && key.wildcards().stream().allMatch(wildcard -> wildcard.kind() == Key.Kind.ID);
    }
}
