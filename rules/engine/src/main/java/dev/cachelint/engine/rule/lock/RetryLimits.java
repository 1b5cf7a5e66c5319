package dev.cachelint.engine.rule.lock;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Place;
import dev.cachelint.engine.semantic.flow.Scope;
import dev.cachelint.engine.semantic.flow.Trace;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Stmt;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What can make a retry give up. Where nothing can, the length of its pause decides no result. */
record RetryLimits(
        FixContext context, Operation attempt, @Nullable Scope loop, Place pause) {
    /** Whether a failed round only asks Redis, logs and pauses, and tests nothing but what Redis said. */
    boolean areAbsent() {
        Outline outline = context.outline(attempt.method());
        Object repeated = loop == null
                ? outline.all(Stmt.Block.class).findFirst().orElse(null)
                : outline.enclosing(pause.expr(), Stmt.Loop.class).findFirst().orElse(null);
        return !Outline.has(repeated, Expr.class, RetryLimits::counts)
                && attempt.path().stream()
                        .flatMap(step -> context.resolver().trace(step.method()).stores().stream())
                        .noneMatch(Trace.Store::isField)
                && outline.trace().calls().stream()
                        .filter(call -> isInFailedRound(call.place()))
                        .allMatch(this::leavesNoMark)
                && outline.trace().tests().stream()
                        .filter(test ->
                                isInFailedRound(new Place(pause.method(), pause.expr(), test.scope(), test.order())))
                        .allMatch(test -> asksOnlyRedis(test.condition()));
    }

    /** {@code tries++}, {@code waited += 50} or {@code left = left - 1}. */
    private static boolean counts(Expr expr) {
        String name = Outline.assigned(expr);
        return name != null
                && !(expr instanceof Expr.Assign assign
                        && assign.operator() == null
                        && !Outline.has(
                                assign.value(),
                                Expr.class,
                                part -> Outline.nameOf(part).equals(name)));
    }

    private boolean isInFailedRound(Place place) {
        return (loop == null || place.scope().isWithin(loop))
                && (place.equals(pause) || place.reaches(pause) || pause.reaches(place));
    }

    private boolean leavesNoMark(Value.Call call) {
        Method method = attempt.method();
        if (call.access() == Value.Access.IMPLICIT
                && method.equals(context.resolver().callees().declared(call))) {
            return IntStream.range(0, call.arguments().size())
                    .allMatch(i -> Values.bare(call.argument(i)) instanceof Value.Parameter same && same.index() == i);
        }
        List<Operation> sent = context.operationsAt(call.place());
        return call.place().equals(pause)
                || call.place().scope().isIn(Scope.Kind.CATCH)
                || Values.uses(attempt.call(), call.place())
                || (sent.isEmpty()
                        ? context.resolver().clients().row(call) != null
                                || (call.place().expr() instanceof Expr.Call written && Outline.isLogging(written))
                                || context.isPure(method, call.place().expr())
                        : sent.stream().allMatch(each -> each.effect().reads() || each.effect() == Effect.DELETE));
    }

    /** Any other call may read the clock or step a counter. */
    private boolean asksOnlyRedis(Value condition) {
        return Values.sources(condition, this::isReply).stream()
                .allMatch(part -> !(part instanceof Value.Call || part instanceof Value.Creation)
                        || Values.contains(part, this::isReply));
    }

    private boolean isReply(Value value) {
        return value instanceof Value.Call call
                && !context.operationsAt(call.place()).isEmpty();
    }
}
