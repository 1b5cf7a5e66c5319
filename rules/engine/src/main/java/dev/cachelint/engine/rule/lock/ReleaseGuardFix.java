package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.rule.Client;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a release under the result of its acquire. */
final class ReleaseGuardFix {
    private static final String TITLE = "Release the lock only if it was acquired";

    private final FixContext context;
    private final Operation attempt;
    private final Operation release;
    private final Outline outline;
    private final Rewrite rewrite;

    ReleaseGuardFix(FixContext context, Operation attempt, Operation release) {
        this.context = context;
        this.attempt = attempt;
        this.release = release;
        this.outline = context.outline(attempt.method());
        this.rewrite = context.rewrite(attempt.method());
    }

    Optional<Fix> of(FailurePath path) {
        if (!(outline.parent(release.place().expr()) instanceof Stmt.Evaluate statement)
                || path.isAnswerToFailure(statement.expression())) {
            return Optional.empty();
        }
        Optional<String> guard = path.decision()
                .filter(decision -> isAlone() && testsOnlyReply(decision.test().condition()) && skipsTheWork(decision))
                .flatMap(decision -> existingFlag(decision).or(() -> newFlag(decision)))
                .or(this::holderTest);
        if (guard.isEmpty()) {
            return Optional.empty();
        }
        rewrite.reviewUnless(
                onlyReleases(statement), "the call may do more than release the lock, and that would be skipped too");
        rewrite.reviewUnless(
                context.operationsAt(attempt.place()).stream().noneMatch(each -> each.effect() == Effect.EXPIRE),
                "the acquire is two commands, and the release would be skipped if the second one threw");
        rewrite.putUnder(guard.get(), statement, outline);
        return rewrite.as(TITLE);
    }

    private boolean onlyReleases(Stmt.Evaluate statement) {
        return Outline.within(statement, Expr.class).stream()
                        .allMatch(part -> part instanceof Expr.Call call
                                ? call.span().equals(statement.expression().span()) || onlyLooks(outline, call)
                                : Outline.assigned(part) == null)
                && context.operationsAt(release.place()).stream()
                        .allMatch(each ->
                                each.key().identity().equals(release.key().identity()))
                && release.path().stream().skip(1).allMatch(this::isAllThatItsMethodDoes);
    }

    /** Besides it, a wrapper may only find the lock, ask whether it is held, and log. */
    private boolean isAllThatItsMethodDoes(Operation step) {
        Outline wrapper = context.outline(step.method());
        return wrapper.all(Expr.class).map(Outline::assigned).allMatch(name -> name == null || wrapper.declares(name))
                && wrapper.all(Expr.Assign.class).allMatch(assign -> assign.target() instanceof Expr.Name)
                && wrapper.all(Stmt.Throw.class).findAny().isEmpty()
                && wrapper.all(Expr.Call.class)
                        .allMatch(call -> call.span().equals(step.place().expr().span())
                                || Outline.isLogging(call)
                                || onlyLooks(wrapper, call));
    }

    private boolean onlyLooks(Outline code, Expr.Call call) {
        Row row = code.valueOf(call) instanceof Value.Call made
                ? context.resolver().clients().row(made)
                : null;
        return row == null
                ? context.isPure(code.method(), call)
                : Set.of(Effect.LOCK, Effect.VIEW, Effect.IS_LOCKED, Effect.EXISTS)
                        .contains(row.effect());
    }

    /** With a second acquire or release, one flag would not tell who holds the lock. */
    private boolean isAlone() {
        return context.facts().operations().onSameKey(attempt).stream()
                .filter(other -> UnlockWithoutLock.acquires(other) || other.effect() == release.effect())
                .allMatch(other ->
                        other.place().equals(attempt.place()) || other.place().equals(release.place()));
    }

    /** Under {@code locked && stock > 0} the lock is also held on the other branch. */
    private boolean testsOnlyReply(Expr condition) {
        return !Outline.within(condition, Expr.class).stream()
                .anyMatch(part -> part instanceof Expr.Conditional
                        || (part instanceof Expr.Binary logic
                                && (logic.operator() == Operator.AND || logic.operator() == Operator.OR)
                                && !namesIn(logic.left()).equals(namesIn(logic.right()))));
    }

    private static Set<String> namesIn(Expr expr) {
        return Outline.within(expr, Expr.Name.class).stream()
                .map(Expr.Name::name)
                .collect(Collectors.toSet());
    }

    /** Whether the failure keeps the work from running, which {@code if (!locked) log.warn(...)} does not. */
    private static boolean skipsTheWork(FailurePath.Decision decision) {
        return !decision.failsIntoThen()
                || decision.test().otherwise() != null
                || leaves(decision.test().then());
    }

    private static boolean leaves(@Nullable Stmt branch) {
        List<Stmt> statements = branch == null ? List.of() : Outline.statementsOf(branch);
        Stmt last = statements.isEmpty() ? null : statements.get(statements.size() - 1);
        return last instanceof Stmt.Return
                || last instanceof Stmt.Throw
                || last instanceof Stmt.Continue
                || last instanceof Stmt.Break;
    }

    /** A {@code boolean} that the release can see, and that is true just when the acquire has succeeded. */
    private Optional<String> existingFlag(FailurePath.Decision decision) {
        Expr tested = decision.test().condition();
        tested = decision.failsIntoThen() && tested instanceof Expr.Unary not
                ? not.operand()
                : decision.failsIntoThen() ? null : tested;
        if (!(tested instanceof Expr.Name name) || outline.locals(name.name()).size() != 1) {
            return Optional.empty();
        }
        Variable flag = outline.locals(name.name()).get(0);
        boolean usable = flag.type().name().equals("boolean")
                && outline.parent(outline.parent(flag)) instanceof Stmt.Block block
                && block.span().contains(release.place().expr().span())
                && (isAcquire(flag.initializer())
                        || (flag.initializer() instanceof Expr.Literal start && Boolean.FALSE.equals(start.value())))
                && outline.all(Expr.Assign.class)
                        .filter(assign -> name.name().equals(Outline.assigned(assign)))
                        .allMatch(assign -> assign.operator() == null && isAcquire(assign.value()));
        if (usable) {
            reviewSilentFailure(decision);
        }
        return usable ? Optional.of(name.name()) : Optional.empty();
    }

    private boolean isAcquire(@Nullable Expr expr) {
        return expr != null && expr.span().equals(attempt.place().expr().span());
    }

    private Optional<String> newFlag(FailurePath.Decision decision) {
        Stmt first = firstOnSuccess(decision);
        Stmt opening = outline.ancestors(attempt.place().expr())
                .filter(node -> outline.parent(node) instanceof Stmt.Block block
                        && block.span().contains(release.place().expr().span()))
                .map(Stmt.class::cast)
                .findFirst()
                .orElse(null);
        // Declared before a loop with no braces, the flag would stay true from one round to the next.
        boolean repeats = opening != null
                && Outline.within(opening, Stmt.class).stream()
                        .anyMatch(loop -> (loop instanceof Stmt.Loop || loop instanceof Stmt.ForEach)
                                && loop.span().contains(release.place().expr().span()));
        if (first == null || opening == null || repeats || !followsAcquire(decision.test())) {
            return Optional.empty();
        }
        // The fixes for two locks of one method are made apart, and must not pick one name.
        long earlier = context.facts().operations().in(attempt.method()).stream()
                .filter(other -> UnlockWithoutLock.acquires(other)
                        && other.place().order() < attempt.place().order())
                .count();
        String flag = outline.freshName(earlier == 0 ? "acquired" : "acquiredLock" + (earlier + 1));
        rewrite.insert(
                opening.span().start(),
                "boolean " + flag + " = false;"
                        + rewrite.lineBreak(opening.span().start()));
        rewrite.insert(
                first.span().start(),
                flag + " = true;" + rewrite.lineBreak(first.span().start()));
        reviewSilentFailure(decision);
        return Optional.of(flag);
    }

    private @Nullable Stmt firstOnSuccess(FailurePath.Decision decision) {
        Stmt.If test = decision.test();
        Stmt branch = decision.failsIntoThen() ? test.otherwise() : test.then();
        if (branch == null) {
            return neighbour(test, 1);
        }
        return branch instanceof Stmt.Block block && !block.statements().isEmpty()
                ? block.statements().get(0)
                : null;
    }

    /** If something between the two could throw, the flag would stay false and the lock would not be released. */
    private boolean followsAcquire(Stmt.If test) {
        Span acquire = attempt.place().expr().span();
        Stmt before = neighbour(test, -1);
        while (before instanceof Stmt.Evaluate remark
                && remark.expression() instanceof Expr.Call call
                && Outline.isLogging(call)
                && call.arguments().stream()
                        .allMatch(part -> part instanceof Expr.Name || part instanceof Expr.Literal)) {
            before = neighbour(before, -1);
        }
        return test.condition().span().contains(acquire)
                || ((before instanceof Stmt.Locals || before instanceof Stmt.Evaluate)
                        && before.span().contains(acquire));
    }

    private @Nullable Stmt neighbour(Stmt stmt, int step) {
        List<Stmt> all = outline.parent(stmt) instanceof Stmt.Block block ? block.statements() : List.of();
        int at = all.stream().map(Stmt::span).toList().indexOf(stmt.span()) + step;
        return at >= 0 && at < all.size() ? all.get(at) : null;
    }

    private void reviewSilentFailure(FailurePath.Decision decision) {
        Stmt onFailure = decision.failsIntoThen()
                ? decision.test().then()
                : decision.test().otherwise();
        rewrite.reviewUnless(
                !UnlockWithoutLock.throwsForOthers(release)
                        || (leaves(onFailure) && !isCaughtOnTheWay(onFailure) && endsItsFinally()),
                "after a failed attempt the method now goes on, where the release used to throw");
    }

    /** A catch block that takes the failure's exception, and lets the method go on. */
    private boolean isCaughtOnTheWay(@Nullable Stmt onFailure) {
        return onFailure != null
                && !Outline.within(onFailure, Stmt.Throw.class).isEmpty()
                && outline.ancestors(onFailure)
                        .anyMatch(node -> node instanceof Stmt.Try guarded
                                && guarded.body().span().contains(onFailure.span())
                                && guarded.catches().stream().anyMatch(handler -> !leaves(handler.body())));
    }

    /** What follows a release that throws has never run after a failed attempt. */
    private boolean endsItsFinally() {
        Span call = release.place().expr().span();
        return outline.ancestors(release.place().expr())
                .map(node -> node instanceof Stmt.Try guarded ? guarded.finalizer() : null)
                .filter(block -> block != null && block.span().contains(call))
                .findFirst()
                .filter(block -> Outline.within(block, Stmt.class).stream()
                        .filter(later -> later.span().start() >= call.end())
                        .allMatch(later -> later instanceof Stmt.Evaluate remark
                                && remark.expression() instanceof Expr.Call logged
                                && Outline.isLogging(logged)))
                .isPresent();
    }

    private Optional<String> holderTest() {
        Optional<String> test = new Client(context.facts(), release).dialect().text("held");
        if (test.isEmpty()
                || release.inner() != null
                || !(release.place().expr() instanceof Expr.Call call)
                || !(call.target() instanceof Expr.Name lock)) {
            return Optional.empty();
        }
        rewrite.review("the release no longer throws, so nothing tells of work that ran without the lock");
        return Optional.of(lock.name() + "." + test.get());
    }
}
