package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.Facts;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.analysis.operation.WriteReply;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.Findings;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.Phrases;
import dev.cachelint.engine.rule.Rule;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A release that also runs when the acquire has failed. */
public record UnlockWithoutLock(Facts facts) implements Rule {
    static boolean acquires(Operation operation) {
        Effect effect = operation.effect();
        return effect == Effect.TRY_LOCK || effect == Effect.AWAIT_LOCK || effect == Effect.SET_IF_ABSENT;
    }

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
            for (Operation release : releases) {
                if (onFalse.filter(path -> path.runs(release.place().expr()) && !breaksLock(attempt, release, path))
                                .isPresent()
                        && onNull.filter(path -> path.runs(release.place().expr()))
                                .isPresent()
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
        return facts.operations().onSameKey(attempt).stream()
                .filter(other -> other.effect() == releasing
                        && other.place().order() > attempt.place().order()
                        && facts.operations().at(other.place()).stream().noneMatch(UnlockWithoutLock::acquires))
                .toList();
    }

    /** {@code if (!locked) delete(key)} breaks the lock on purpose. */
    private boolean breaksLock(Operation attempt, Operation release, FailurePath path) {
        return !throwsForOthers(release)
                && (path.isAnswerToFailure(release.place().expr())
                        || WriteReply.followsLoss(attempt, release, facts.resolver()));
    }

    /** Redisson's {@code unlock} refuses a thread that is not the holder; a delete asks nobody. */
    static boolean throwsForOthers(Operation release) {
        return release.effect() == Effect.UNLOCK
                && !Term.FORCED.isIn(Values.nameOf(release.origin().call()));
    }

    /** Neither a wrapper checks the holder, nor does a {@code catch} make the refusal harmless. */
    private boolean isUnchecked(Operation release, FixContext context) {
        List<Operation> path = release.path();
        return path.stream().noneMatch(step -> throwsForOthers(release) && isCaught(step, context))
                && path.stream()
                        .skip(1)
                        .allMatch(step -> !step.isInTransaction()
                                && step.place().scope().guards().stream()
                                        .allMatch(guard -> ignoresHolder(guard, step)));
    }

    private static boolean isCaught(Operation step, FixContext context) {
        Span call = step.place().expr().span();
        return context.outline(step.method())
                .ancestors(step.place().expr())
                .filter(node -> node instanceof Stmt.Try)
                .limit(1)
                .anyMatch(node -> node instanceof Stmt.Try attempt
                        && attempt.body().span().contains(call)
                        && attempt.catches().stream()
                                .anyMatch(handler -> (TypeGroup.ANY_EXCEPTION.has(handler.parameter()
                                                        .type()
                                                        .name())
                                                || TypeGroup.NOT_THE_HOLDER.has(handler.parameter()
                                                        .type()
                                                        .name()))
                                        && Outline.within(handler.body(), Stmt.Throw.class)
                                                .isEmpty()));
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
                return asked.stream()
                        .allMatch(each -> Set.of(Effect.IS_LOCKED, Effect.EXISTS, Effect.LOCK)
                                .contains(each.effect()));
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
                        + (throwsForOthers(release)
                                ? "The release then throws IllegalMonitorStateException, which replaces the result."
                                : "That frees the holder's lock, and lets a third caller in beside it."),
                "Release it only after a successful attempt: acquire before the try, or test the result in the finally block.",
                Findings.and(attempt.place(), "this attempt can fail", Findings.wrapperPath(release)),
                context -> new ReleaseGuardFix(context, attempt, release).of(path));
    }
}
