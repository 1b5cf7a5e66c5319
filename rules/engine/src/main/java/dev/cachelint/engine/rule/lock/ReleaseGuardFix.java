package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.lock.Locks;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.finding.Fix;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Row;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.lock.FailurePath.Decision;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a release under the result of its acquire. */
final class ReleaseGuardFix {

    private final FixContext context;
    private final Operation attempt;
    private final Operation release;
    private final Expr acquireCall;
    private final Expr releaseCall;
    private final Outline outline;
    private final Rewrite rewrite;

    ReleaseGuardFix(FixContext context, Operation attempt, Operation release) {
        this.context = context;
        this.attempt = attempt;
        this.release = release;
        this.acquireCall = attempt.place().expr();
        this.releaseCall = release.place().expr();
        this.outline = context.outline(attempt.method());
        this.rewrite = context.rewrite(attempt.method());
    }

    Optional<Fix> of(FailurePath path) {
        if (!(outline.parent(releaseCall) instanceof Stmt.Evaluate statement) || path.isAnswerToFailure(releaseCall)) {
            return Optional.empty();
        }
        Optional<String> guard = path.decision()
                .filter(decision ->
                        isOnlyPair() && testsOnlyReply(decision.test().condition()) && skipsTheWork(decision))
                .flatMap(this::flag)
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
        return rewrite.as("Release the lock only if it was acquired");
    }

    private boolean onlyReleases(Stmt.Evaluate statement) {
        return Trees.within(statement, Expr.class).stream()
                        .allMatch(part -> part instanceof Expr.Call call
                                ? call.equals(releaseCall) || onlyLooks(outline, call)
                                : Outline.assigned(part) == null)
                && context.operationsAt(release.place()).stream()
                        .allMatch(each ->
                                each.key().identity().equals(release.key().identity()))
                && release.path().stream().skip(1).allMatch(this::doesNothingElse);
    }

    /** Besides the release, a wrapper may only find the lock, ask whether it is held, and log. */
    private boolean doesNothingElse(Operation step) {
        Outline wrapper = context.outline(step.method());
        return wrapper.all(Expr.class).map(Outline::assigned).allMatch(name -> name == null || wrapper.declares(name))
                && wrapper.all(Expr.Assign.class).allMatch(assign -> assign.target() instanceof Expr.Name)
                && wrapper.all(Stmt.Throw.class).findAny().isEmpty()
                && wrapper.all(Expr.Call.class)
                        .allMatch(call -> call.equals(step.place().expr())
                                || Outline.isLogging(call)
                                || onlyLooks(wrapper, call));
    }

    private boolean onlyLooks(Outline code, Expr.Call call) {
        Row row = code.valueOf(call) instanceof Value.Call made
                ? context.resolver().clients().row(made)
                : null;
        return row == null
                ? context.isPure(code.method(), call)
                : row.effect() == Effect.VIEW || Locks.onlyLooks(row.effect());
    }

    /** With a second acquire or release, one flag would not tell who holds the lock. */
    private boolean isOnlyPair() {
        return context.facts().operations().onSameKey(attempt).stream()
                .filter(other -> Locks.acquires(other) || other.effect() == release.effect())
                .map(Operation::place)
                .allMatch(List.of(attempt.place(), release.place())::contains);
    }

    /** Under {@code locked && stock > 0} the lock is also held on the other branch. */
    private static boolean testsOnlyReply(Expr condition) {
        return !Trees.has(condition, Expr.Conditional.class)
                && Trees.within(condition, Expr.Binary.class).stream()
                        .filter(logic -> logic.operator().isLogical())
                        .allMatch(logic -> namesIn(logic.left()).equals(namesIn(logic.right())));
    }

    private static Set<String> namesIn(Expr expr) {
        return Trees.within(expr, Expr.Name.class).stream().map(Expr.Name::name).collect(Collectors.toSet());
    }

    /** Whether the failure keeps the work from running, which {@code if (!locked) log.warn(...)} does not. */
    private static boolean skipsTheWork(Decision decision) {
        return decision.onSuccess() != null || Outline.leaves(decision.onFailure());
    }

    /** The name of a {@code boolean} that the release can see, and that is true just when the acquire has succeeded. */
    private Optional<String> flag(Decision decision) {
        Optional<String> flag = existingFlag(decision).or(() -> newFlag(decision));
        Stmt onFailure = decision.onFailure();
        if (flag.isPresent() && Locks.throwsForOthers(release)) {
            rewrite.reviewUnless(
                    onFailure != null && Outline.leaves(onFailure) && !isCaughtOnTheWay(onFailure) && endsItsFinally(),
                    "after a failed attempt the method now goes on, where the release used to throw");
        }
        return flag;
    }

    private Optional<String> existingFlag(Decision decision) {
        Expr condition = decision.test().condition();
        Expr negated = condition instanceof Expr.Unary not ? not.operand() : null;
        return Optional.ofNullable(outline.onlyLocal(decision.failsIntoThen() ? negated : condition))
                .filter(flag -> flag.type().name().equals("boolean") && outline.isInBlockOf(flag, releaseCall))
                .filter(this::holdsOnlyReply)
                .map(Variable::name);
    }

    private boolean holdsOnlyReply(Variable flag) {
        boolean startsFalse = flag.initializer() instanceof Expr.Literal start && Boolean.FALSE.equals(start.value());
        return (startsFalse || acquireCall.equals(flag.initializer()))
                && outline.all(Expr.Assign.class)
                        .filter(assign -> flag.name().equals(Outline.assigned(assign)))
                        .allMatch(assign -> assign.operator() == null && acquireCall.equals(assign.value()));
    }

    private Optional<String> newFlag(Decision decision) {
        Stmt first = firstOnSuccess(decision);
        Stmt opening = outline.placeForLocal(List.of(acquireCall, releaseCall)).orElse(null);
        if (first == null || opening == null || repeatsRelease(opening) || !followsAcquire(decision.test())) {
            return Optional.empty();
        }
        // The fixes for two locks of one method are made apart, and must not pick one name.
        long earlier = context.facts().operations().in(attempt.method()).stream()
                .filter(other -> Locks.acquires(other)
                        && other.place().order() < attempt.place().order())
                .count();
        String flag = outline.freshName(earlier == 0 ? "acquired" : "acquiredLock" + (earlier + 1));
        rewrite.insertBefore(opening, "boolean " + flag + " = false;");
        rewrite.insertBefore(first, flag + " = true;");
        return Optional.of(flag);
    }

    /** Declared before a loop with no braces, the flag would stay true from one round to the next. */
    private boolean repeatsRelease(Stmt opening) {
        return outline.enclosing(releaseCall, Stmt.class)
                .takeWhile(opening::contains)
                .anyMatch(loop -> loop instanceof Stmt.Loop || loop instanceof Stmt.ForEach);
    }

    private @Nullable Stmt firstOnSuccess(Decision decision) {
        Stmt branch = decision.onSuccess();
        if (branch == null) {
            return neighbour(decision.test(), 1);
        }
        return branch instanceof Stmt.Block block && !block.statements().isEmpty()
                ? block.statements().get(0)
                : null;
    }

    /** If something between the two could throw, the flag would stay false and the lock would not be released. */
    private boolean followsAcquire(Stmt.If test) {
        Stmt before = neighbour(test, -1);
        while (before != null
                && logging(before).filter(ReleaseGuardFix::hasPlainArguments).isPresent()) {
            before = neighbour(before, -1);
        }
        return test.condition().contains(acquireCall)
                || ((before instanceof Stmt.Locals || before instanceof Stmt.Evaluate) && before.contains(acquireCall));
    }

    private static Optional<Expr.Call> logging(Stmt stmt) {
        return Outline.callOf(stmt).filter(Outline::isLogging);
    }

    private static boolean hasPlainArguments(Expr.Call call) {
        return call.arguments().stream().allMatch(part -> part instanceof Expr.Name || part instanceof Expr.Literal);
    }

    private @Nullable Stmt neighbour(Stmt stmt, int step) {
        List<Stmt> all = outline.parent(stmt) instanceof Stmt.Block block ? block.statements() : List.of();
        int at = all.indexOf(stmt) + step;
        return at >= 0 && at < all.size() ? all.get(at) : null;
    }

    /** A catch block that takes the failure's exception, and lets the method go on. */
    private boolean isCaughtOnTheWay(Stmt onFailure) {
        return Trees.has(onFailure, Stmt.Throw.class)
                && outline.enclosing(onFailure, Stmt.Try.class)
                        .filter(guarded -> guarded.body().contains(onFailure))
                        .flatMap(guarded -> guarded.catches().stream())
                        .anyMatch(handler -> !Outline.leaves(handler.body()));
    }

    /** What follows a release that throws has never run after a failed attempt. */
    private boolean endsItsFinally() {
        Stmt finalizer = outline.enclosing(releaseCall, Stmt.Try.class)
                .map(Stmt.Try::finalizer)
                .filter(block -> block != null && block.contains(releaseCall))
                .findFirst()
                .orElse(null);
        return finalizer != null
                && Trees.within(finalizer, Stmt.class).stream()
                        .filter(later ->
                                later.span().start() >= releaseCall.span().end())
                        .allMatch(later -> logging(later).isPresent());
    }

    private Optional<String> holderTest() {
        Optional<String> test = context.client(release).dialect().text("held");
        if (test.isEmpty()
                || release.inner() != null
                || !(releaseCall instanceof Expr.Call call)
                || !(call.target() instanceof Expr.Name lock)) {
            return Optional.empty();
        }
        rewrite.review("the release no longer throws, so nothing tells of work that ran without the lock");
        return Optional.of(lock.name() + "." + test.get());
    }
}
