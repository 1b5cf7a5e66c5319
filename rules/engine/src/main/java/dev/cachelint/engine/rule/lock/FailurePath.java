package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.knowledge.TypeGroup;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.SyntaxNode;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Follows a method from an acquire that fails, for as long as it is certain what runs next. Where that is not certain,
 * only the {@code finally} blocks on the way out are.
 */
final class FailurePath {
    /** How a statement ends. */
    private enum Exit {
        NEXT,
        BREAK,
        CONTINUE,
        RETURN,
        THROW,
        /** It can leave by a way that is not known. */
        UNCLEAR,
        /** The same, or it may only try again. */
        UNCLEAR_OR_RETRY,
        /** The failure is not the end of the matter: the code tries again until it has the lock. */
        RETRY
    }

    /** The first {@code if} that the reply decides, and the branch that a failure takes. */
    record Decision(Stmt.If test, boolean failsIntoThen) {
        @Nullable
        Stmt onFailure() {
            return failsIntoThen ? test.then() : test.otherwise();
        }

        @Nullable
        Stmt onSuccess() {
            return failsIntoThen ? test.otherwise() : test.then();
        }
    }

    private final Outline outline;
    private final Expr acquire;
    private final KnownValues values;
    private final boolean acquireThrows;
    private final List<Stmt> failureBranches = new ArrayList<>();
    private final Exit exit;
    private boolean started;
    private String thrown = "";
    private Object returned = KnownValues.UNKNOWN;
    private @Nullable Decision decision;

    private FailurePath(FixContext context, Operation attempt, Object reply, boolean acquireThrows) {
        this.outline = context.outline(attempt.method());
        this.acquire = attempt.place().expr();
        this.values = new KnownValues(context, attempt, reply);
        this.acquireThrows = acquireThrows;
        this.exit = run(enclosingBody());
    }

    /**
     * Empty where the call is not known to give up, as a wrapper that spins until it has the lock is not.
     *
     * @param clientReply what the client answers to an attempt that fails
     */
    static Optional<FailurePath> of(FixContext context, Operation attempt, Object clientReply) {
        if (isTriedAgain(context, attempt) || !(attempt.place().expr() instanceof Expr.Call)) {
            return Optional.empty();
        }
        Operation inner = attempt.inner();
        if (inner == null) {
            return Optional.of(new FailurePath(context, attempt, clientReply, false));
        }
        return of(context, inner, clientReply)
                .flatMap(wrapper -> wrapper.reply(context, inner)
                        .map(reply -> new FailurePath(context, attempt, reply, wrapper.exit == Exit.THROW)));
    }

    private static boolean isTriedAgain(FixContext context, Operation attempt) {
        return context.facts().operations().onSameKey(attempt).stream()
                .anyMatch(other -> Locks.acquires(other) && attempt.place().reaches(other.place()));
    }

    /** What the callers of this wrapper get. */
    private Optional<Object> reply(FixContext context, Operation attempt) {
        boolean inCallback = attempt.place().scope().isIn(Scope.Kind.CALLBACK);
        Value result = context.resolver().trace(attempt.method()).result();
        if (inCallback && !Values.uses(result, attempt.place())) {
            return Optional.empty();
        }
        if (exit == Exit.THROW || exit == Exit.NEXT) {
            return Optional.of(KnownValues.UNKNOWN);
        }
        if (exit == Exit.RETURN && !inCallback) {
            return Optional.of(returned).filter(KnownValues::isKnown);
        }
        Optional<Object> refusal = exit == Exit.RETRY || inCallback ? Optional.empty() : refusalIn(result);
        boolean handsOn = exit == Exit.RETURN && isHandedOn(result, attempt);
        return refusal.or(() -> Optional.of(returned).filter(value -> handsOn && KnownValues.isKnown(value)));
    }

    /** The {@code false} of {@code while (...) { if (won) return true; if (late) break; } return false;}, or a null. */
    private static Optional<Object> refusalIn(Value result) {
        return Values.sources(result, part -> !(part instanceof Value.Choice)).stream()
                .filter(Value.Constant.class::isInstance)
                .map(option -> KnownValues.of(((Value.Constant) option).value()))
                .filter(option -> option.equals(false) || option.equals(KnownValues.NULL))
                .findFirst();
    }

    /** As in {@code return redis.execute(connection -> connection.setNX(key, value))}. */
    private static boolean isHandedOn(Value result, Operation attempt) {
        return Values.bare(result) instanceof Value.Call call && Values.uses(call, attempt.place());
    }

    /** Whether the call is certain to be made, or is in a {@code finally} that is. */
    boolean runs(Expr call) {
        return values.hasEvaluated(call);
    }

    /** Whether it is made only because the acquire failed. */
    boolean isAnswerToFailure(Expr call) {
        return failureBranches.stream().anyMatch(branch -> branch.contains(call));
    }

    Optional<Decision> decision() {
        return Optional.ofNullable(decision);
    }

    /** That of the method, or of the lambda that holds the acquire. */
    private Stmt enclosingBody() {
        return (Stmt) outline.ancestors(acquire)
                .dropWhile(node -> !(node instanceof Stmt))
                .takeWhile(node -> !(node instanceof Expr || node instanceof Stmt.LocalType))
                .filter(Stmt.class::isInstance)
                .reduce((inner, outer) -> outer)
                .orElseThrow();
    }

    private Exit run(@Nullable Stmt stmt) {
        if (stmt == null || (!started && !stmt.contains(acquire))) return Exit.NEXT;
        if (stmt instanceof Stmt.Block block) return runAll(block.statements());
        if (stmt instanceof Stmt.If test) return branch(test);
        if (stmt instanceof Stmt.Try attempt) return attempt(attempt);
        if (stmt instanceof Stmt.Synchronized guarded) return run(guarded.body());
        if (stmt instanceof Stmt.Labeled labeled) return run(labeled.body());
        if (stmt instanceof Stmt.Break jump) return jump.label() == null ? Exit.BREAK : Exit.UNCLEAR_OR_RETRY;
        if (stmt instanceof Stmt.Continue jump) return jump.label() == null ? Exit.CONTINUE : Exit.UNCLEAR_OR_RETRY;
        if (stmt instanceof Stmt.Evaluate evaluate) return effect(evaluate.expression(), null);
        if (stmt instanceof Stmt.Locals locals) return declare(locals);
        if (stmt instanceof Stmt.Return leaving) {
            returned = leaving.value() == null ? KnownValues.NULL : evaluate(leaving.value());
            return throwsHere(stmt) ? Exit.THROW : Exit.RETURN;
        }
        if (stmt instanceof Stmt.Throw leaving) {
            thrown = leaving.value() instanceof Expr.New made ? made.type().name() : "";
            return Exit.THROW;
        }
        if (started) return passOver(stmt);
        if (stmt instanceof Stmt.Loop loop) return repeat(loop.condition(), loop.body());
        if (stmt instanceof Stmt.ForEach loop) return afterRound(run(loop.body()), true);
        if (stmt instanceof Stmt.Switch choice) return caseOfAcquire(choice);
        return Exit.RETRY;
    }

    private Exit caseOfAcquire(Stmt.Switch choice) {
        Exit left = runAll(choice.cases().stream()
                .map(Stmt.Case::statements)
                .filter(statements -> statements.stream().anyMatch(each -> each.contains(acquire)))
                .findFirst()
                .orElse(List.of()));
        // A case that does not break may fall into the next.
        return left == Exit.BREAK ? Exit.NEXT : left == Exit.NEXT ? Exit.UNCLEAR_OR_RETRY : left;
    }

    private Exit runAll(List<Stmt> statements) {
        for (Stmt stmt : statements) {
            Exit left = run(stmt);
            if (left != Exit.NEXT) {
                return left;
            }
        }
        return Exit.NEXT;
    }

    private Object evaluate(Expr expr) {
        started = true;
        return values.evaluate(expr);
    }

    private boolean throwsHere(SyntaxNode node) {
        return acquireThrows && node.contains(acquire);
    }

    private Exit declare(Stmt.Locals locals) {
        Exit left = Exit.NEXT;
        for (Variable variable : locals.variables()) {
            if (variable.initializer() != null && left == Exit.NEXT && (started || variable.contains(acquire))) {
                left = effect(variable.initializer(), variable.name());
            }
        }
        return left;
    }

    /** A call that is handed the reply may be {@code Assert.isTrue(locked)}. */
    private Exit effect(Expr expr, @Nullable String variable) {
        Object value = evaluate(expr);
        if (throwsHere(expr)) {
            return Exit.THROW;
        }
        if (variable != null) {
            values.assign(variable, expr, value);
        }
        boolean mayCheck = !values.isAcquire(expr)
                && !isLogOrPause(expr)
                && ((values.concernsLock(expr) && !KnownValues.isKnown(value))
                        || (variable == null && !(expr instanceof Expr.Assign) && values.dependsOnReply(expr)));
        return mayCheck ? Exit.UNCLEAR_OR_RETRY : Exit.NEXT;
    }

    private boolean isLogOrPause(Expr expr) {
        return outline.valueOf(expr) instanceof Value.Call call
                && (Values.names(call.receiver()).stream().anyMatch(Term.LOGGER::isIn)
                        || Term.PRINTING.starts(call.name())
                        || Term.SLEEPING.starts(call.name()));
    }

    private Exit branch(Stmt.If test) {
        if (!started && !test.condition().contains(acquire)) {
            return run(test.then().contains(acquire) ? test.then() : test.otherwise());
        }
        Object holds = KnownValues.truth(evaluate(test.condition()));
        if (throwsHere(test.condition())) {
            return Exit.THROW;
        }
        if (!(holds instanceof Boolean taken)) {
            return passOver(test);
        }
        Stmt branch = taken ? test.then() : test.otherwise();
        if (!values.dependsOnReply(test.condition())) {
            return run(branch);
        }
        decision = decision == null ? new Decision(test, taken) : decision;
        if (branch == null) {
            return Exit.NEXT;
        }
        failureBranches.add(branch);
        Exit left = run(branch);
        return left == Exit.NEXT && endsInCall(branch) ? Exit.UNCLEAR_OR_RETRY : left;
    }

    /** In {@code if (!locked) { fail("busy"); }} the call may always throw. */
    private boolean endsInCall(Stmt branch) {
        return Outline.callOf(Outline.lastOf(branch))
                .filter(call -> !isLogOrPause(call))
                .isPresent();
    }

    /** For a statement whose way through is not known. */
    private Exit passOver(Stmt stmt) {
        values.forgetAssignedIn(stmt);

        if (values.concernsLock(stmt instanceof Stmt.If test ? test.condition() : stmt)) {
            return Exit.UNCLEAR_OR_RETRY;
        }
        if (Trees.has(stmt, Stmt.Return.class)
                || Trees.has(stmt, Stmt.Throw.class)
                || (stmt instanceof Stmt.If && Trees.has(stmt, Stmt.Break.class))) {
            return Exit.UNCLEAR;
        }
        return Trees.has(stmt, Stmt.Continue.class) ? Exit.UNCLEAR_OR_RETRY : Exit.NEXT;
    }

    private Exit repeat(@Nullable Expr condition, Stmt body) {
        if (condition == null) {
            return afterRound(run(body), false);
        }
        boolean testsAcquire = condition.contains(acquire);
        Exit round = testsAcquire ? Exit.NEXT : run(body);
        if (round != Exit.NEXT && round != Exit.CONTINUE) {
            return afterRound(round, false);
        }
        Object goesOn = KnownValues.truth(evaluate(condition));
        if (throwsHere(condition)) {
            return Exit.THROW;
        }
        if (testsAcquire && !goesOn.equals(false)) {
            round = run(body);
        }
        return afterRound(round, goesOn.equals(false) || (!goesOn.equals(true) && isBounded(condition)));
    }

    /** {@code tries < 3} ends while every attempt fails; {@code !done} may not. */
    private boolean isBounded(Expr condition) {
        return Trees.has(
                condition, Expr.Binary.class, test -> test.operator().isOrdering() && !values.concernsLock(test));
    }

    private static Exit afterRound(Exit round, boolean ends) {
        return switch (round) {
            case NEXT, CONTINUE -> ends ? Exit.NEXT : Exit.RETRY;
            case BREAK -> Exit.NEXT;
            case UNCLEAR_OR_RETRY -> Exit.RETRY;
            default -> round;
        };
    }

    private Exit attempt(Stmt.Try attempt) {
        Exit left = runAll(attempt.resources());
        left = left == Exit.NEXT ? run(attempt.body()) : left;
        for (Stmt.Catch handler : attempt.catches()) {
            if (!started || (left == Exit.THROW && catches(handler))) {
                left = run(handler.body());
                if (started) {
                    break;
                }
            } else if (left != Exit.NEXT && left != Exit.RETURN) {
                values.forgetAssignedIn(handler.body());
            }
        }
        if (left == Exit.UNCLEAR || left == Exit.UNCLEAR_OR_RETRY) {
            values.forgetAssignedIn(attempt.body());
        }
        Exit last = left == Exit.RETRY ? left : run(attempt.finalizer());
        return last == Exit.NEXT ? left : last;
    }

    private boolean catches(Stmt.Catch handler) {
        String caught = handler.parameter().type().name();
        return caught.equals(thrown) || TypeGroup.ANY_EXCEPTION.has(caught);
    }
}
