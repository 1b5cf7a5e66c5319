package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.program.Method;

/** A write, and then an expire of its key as a second command. */
public record NonAtomicExpire(Facts facts) implements Rule {
    @Override
    public void check(Method method, Findings findings) {
        for (Operation expire : facts.operations().in(method)) {
            Operation write = expire.write();
            if (write == null
                    || write.expires()
                    || !expire.expires()
                    || (write.isInTransaction() && expire.isInTransaction())
                    || expire.outermost().stream().allMatch(use -> isWrappedInTransaction(use, expire))
                    || repairs(expire)) {
                continue;
            }
            Operation chosen = expire.innermost(step -> !step.leavesTtlOpen());
            findings.report(
                    RuleId.NON_ATOMIC_EXPIRE,
                    chosen.place(),
                    Phrases.key(expire)
                            + " is written, and gets its TTL from a second command. A crash or timeout between the two leaves it in Redis for ever.",
                    remedy(write),
                    Findings.and(write.place(), "the write", Findings.wrapperPath(chosen)),
                    context -> AtomicWriteFix.of(context, write, expire));
        }
    }

    /** Whether a caller opened MULTI before it called the method that sends both commands. */
    private static boolean isWrappedInTransaction(Operation use, Operation expire) {
        return use.isInTransaction() && !expire.isInTransaction();
    }

    /** An expire that runs whenever the key is found to have no TTL makes up for an earlier one that was lost. */
    private boolean repairs(Operation expire) {
        return expire.path().stream()
                .anyMatch(step -> facts.locks().onSameKey(step, Effect.READ_TTL).stream()
                        .anyMatch(read -> step.place().dependsOn(read.place())));
    }

    private String remedy(Operation write) {
        return write.effect() == Effect.SET_IF_ABSENT && facts.locks().isHandMade(write)
                ? new Client(facts, write).remedy("atomic") + " RedisLocks.acquire(key, lease) also releases it safely."
                : new Client(facts, write).remedy("atomic");
    }
}
