package dev.cachelint.engine.semantic.flow;

import dev.cachelint.engine.finding.Location;
import dev.cachelint.engine.semantic.program.Method;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Span;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Where and when an expression runs.
 *
 * @param order its rank among the method's expressions, by when they complete
 */
public record Place(Method method, Expr expr, Scope scope, int order) {
    /** For a call, from its name on: the receiver of a chained call may start lines earlier. */
    public Location location() {
        Span span = expr instanceof Expr.Call call
                ? new Span(call.nameSpan().start(), call.span().end())
                : expr.span();
        return new Location(method.file(), span);
    }

    /** Whether, in one pass through the method, control can go from here to there. */
    public boolean reaches(Place later) {
        return order < later.order && scope.flowsTo(later.scope);
    }

    /** Whether it runs only when a test came out true. */
    public boolean requires(Value test) {
        return requires((part, holds) -> holds && Values.same(part, test));
    }

    /** The same for a kind of test, as {@link Values#implies} asks for it. */
    public boolean requires(BiPredicate<Value, Boolean> wanted) {
        return scope.guards().stream().anyMatch(guard -> Values.implies(guard, wanted));
    }

    /** Whether it runs under a condition that uses an earlier call's result. */
    public boolean dependsOn(Place call) {
        return scope.guardsSince(call).stream().anyMatch(guard -> Values.uses(guard, call));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Place place && method.equals(place.method) && order == place.order;
    }

    @Override
    public int hashCode() {
        return method.hashCode() * 31 + order;
    }
}
