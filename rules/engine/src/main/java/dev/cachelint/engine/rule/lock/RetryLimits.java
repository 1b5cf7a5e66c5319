package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Trees;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What can make a retry give up. Where nothing can, a shorter pause changes no result. */
record RetryLimits(
        FixContext context, Operation attempt, @Nullable Scope loop, Place pause) {
    /** Whether a failed round only makes the attempt, logs and pauses, and tests nothing but the attempt's reply. */
    boolean areAbsent() {
        Outline outline = context.outline(attempt.method());
        Object repeated = loop == null
                ? outline.all(Stmt.Block.class).findFirst().orElse(null)
                : outline.enclosing(pause.expr(), Stmt.Loop.class).findFirst().orElse(null);
        return !Trees.has(repeated, Expr.class, this::remembers)
                && attempt.path().stream()
                        .flatMap(step -> context.resolver().trace(step.method()).stores().stream())
                        .noneMatch(Trace.Store::isField)
                && outline.trace().calls().stream()
                        .filter(call -> isInFailedRound(call.place()))
                        .allMatch(this::leavesNoMark)
                && outline.trace().tests().stream()
                        .filter(test ->
                                isInFailedRound(new Place(pause.method(), pause.expr(), test.scope(), test.order())))
                        .allMatch(test -> asksOnlyForReply(test.condition()));
    }

    /** {@code tries++} or {@code retried = true}, and not {@code taken = tryLock()}. */
    private boolean remembers(Expr expr) {
        return Outline.assigned(expr) != null
                && !(expr instanceof Expr.Assign assign
                        && assign.operator() == null
                        && assign.contains(attempt.place().expr()));
    }

    private boolean isInFailedRound(Place place) {
        return (loop == null || place.scope().isWithin(loop))
                && (place.equals(pause) || place.reaches(pause) || pause.reaches(place));
    }

    private boolean leavesNoMark(Value.Call call) {
        if (call.access() == Value.Access.IMPLICIT
                && attempt.method().equals(context.resolver().callees().declared(call))) {
            return IntStream.range(0, call.arguments().size())
                    .allMatch(i -> Values.bare(call.argument(i)) instanceof Value.Parameter same && same.index() == i);
        }
        return call.place().equals(pause)
                || call.place().scope().isIn(Scope.Kind.CATCH)
                || Values.uses(attempt.call(), call.place())
                || context.isIdle(call);
    }

    /** Any other call may read the clock or step a counter, and another thread may set a field. */
    private boolean asksOnlyForReply(Value condition) {
        return Values.sources(condition, part -> Values.same(part, attempt.call())).stream()
                .allMatch(part -> part instanceof Value.Member member
                        ? Character.isUpperCase(member.name().charAt(0))
                        : !(part instanceof Value.Call || part instanceof Value.Creation)
                                || Values.uses(part, attempt.place()));
    }
}
