package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.WriteReply;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;

/** A release that also runs when the acquire has failed. */
public record UnlockWithoutLock(Facts facts) implements Rule {

    @Override
    public void check(Method method, Findings findings) {
        for (Operation attempt : facts.operations().in(method)) {
            List<Operation> releases = releasesAfter(attempt);
            if (releases.isEmpty()
                    || (attempt.effect() == Effect.SET_IF_ABSENT
                            && !facts.locks().isHandMade(attempt))) {
                continue;
            }
            // Clients answer false, 0 or null. A test for one of them is a check, so both paths must lead there.
            Optional<FailurePath> onFalse = FailurePath.of(findings.context(), attempt, false);
            Optional<FailurePath> onNull = FailurePath.of(findings.context(), attempt, KnownValues.NULL);
            if (onFalse.isEmpty() || onNull.isEmpty()) {
                continue;
            }
            for (Operation release : releases) {
                Expr call = release.place().expr();
                if (onFalse.get().runs(call)
                        && onNull.get().runs(call)
                        && !breaksLock(attempt, release, onFalse.get())
                        && isUnchecked(release, findings.context())) {
                    report(attempt, release, onFalse.get(), findings);
                }
            }
        }
    }

    private List<Operation> releasesAfter(Operation attempt) {
        if (attempt.effect() != Effect.TRY_LOCK && attempt.effect() != Effect.SET_IF_ABSENT) {
            return List.of();
        }
        Effect releasing = attempt.effect() == Effect.TRY_LOCK ? Effect.UNLOCK : Effect.DELETE;
        return facts.locks().onSameKey(attempt, releasing).stream()
                .filter(other -> other.place().order() > attempt.place().order()
                        && facts.operations().at(other.place()).stream().noneMatch(Locks::acquires))
                .toList();
    }

    /** {@code if (!locked) delete(key)} breaks the lock on purpose. */
    private boolean breaksLock(Operation attempt, Operation release, FailurePath path) {
        return !Locks.throwsForOthers(release)
                && (path.isAnswerToFailure(release.place().expr())
                        || WriteReply.followsLoss(attempt, release, facts.resolver()));
    }

    /** Neither a wrapper checks the holder, nor does a {@code catch} make the refusal harmless. */
    private boolean isUnchecked(Operation release, FixContext context) {
        List<Operation> path = release.path();
        boolean caught = Locks.throwsForOthers(release) && path.stream().anyMatch(step -> isCaught(step, context));
        return !caught && path.stream().skip(1).allMatch(this::releasesForAnyone);
    }

    private boolean releasesForAnyone(Operation step) {
        return !step.isInTransaction()
                && step.place().scope().guards().stream().allMatch(guard -> ignoresHolder(guard, step));
    }

    private static boolean isCaught(Operation step, FixContext context) {
        Expr call = step.place().expr();
        return context.outline(step.method())
                .enclosing(call, Stmt.Try.class)
                .limit(1)
                .filter(attempt -> attempt.body().contains(call))
                .flatMap(attempt -> attempt.catches().stream())
                .anyMatch(UnlockWithoutLock::swallowsRefusal);
    }

    private static boolean swallowsRefusal(Stmt.Catch handler) {
        String caught = handler.parameter().type().name();
        return (TypeGroup.ANY_EXCEPTION.has(caught) || TypeGroup.NOT_THE_HOLDER.has(caught))
                && !Trees.has(handler.body(), Stmt.Throw.class);
    }

    /** Whether a wrapper's condition asks only about its argument, as {@code key != null}, or whether anyone holds it. */
    private boolean ignoresHolder(Value condition, Operation release) {
        Resolver resolver = facts.resolver();
        Value test = Values.bare(condition);
        if (test instanceof Value.Constant
                || test instanceof Value.TypeName
                || Values.contains(
                        release.command().keyValue(),
                        part -> resolver.fingerprint(part) == resolver.fingerprint(test))) {
            return true;
        }
        if (test instanceof Value.Member member) {
            return member.access() == Value.Access.EXPLICIT
                    ? ignoresHolder(member.owner(), release)
                    : Words.isTypeLike(member.name());
        }
        if (test instanceof Value.Call call) {
            List<Operation> asked = facts.operations().at(call.place());
            if (!asked.isEmpty()) {
                return asked.stream().allMatch(each -> Locks.onlyLooks(each.effect()));
            }
            if (resolver.callees().declared(call) != null) {
                return false;
            }
        }
        return (test instanceof Value.Call || test instanceof Value.Arithmetic)
                && Values.parts(test).stream().allMatch(part -> ignoresHolder(part, release));
    }

    private void report(Operation attempt, Operation release, FailurePath path, Findings findings) {
        findings.report(
                RuleId.UNLOCK_WITHOUT_LOCK,
                release.place(),
                "The lock " + Phrases.key(attempt) + " is also released when it was not acquired. "
                        + (Locks.throwsForOthers(release)
                                ? "The release then throws IllegalMonitorStateException, which replaces the result."
                                : "That frees the holder's lock, and lets a third caller in beside it."),
                "Release it only after a successful attempt: acquire before the try, or test the result in the finally block.",
                Findings.and(attempt.place(), "this attempt can fail", Findings.wrapperPath(release)),
                context -> new ReleaseGuardFix(context, attempt, release).of(path));
    }
}
