package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.amount.Amount;
import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Dialect;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.TypeRef;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the code reads the reply to a write. */
record WriteResult(FixContext context, Operation write) {
    /** True if the condition holds exactly when the write succeeded, false if exactly when it failed. */
    Optional<Boolean> says(Value condition) {
        return valueIf(true, condition).filter(won -> valueIf(false, condition).equals(Optional.of(!won)));
    }

    /** What a value is when the write won or lost, where each client's replies count as true and false. */
    private Optional<Boolean> valueIf(boolean won, Value value) {
        Value test = Values.bare(value);
        List<Value> operands = Values.parts(test);
        if (Values.same(test, write.call())) {
            return Optional.of(won);
        }
        String operation = test instanceof Value.Arithmetic logic
                ? logic.operator().name()
                : context.resolver().library(test).meaning().name();
        Value last = operands.isEmpty() ? test : operands.get(operands.size() - 1);
        return switch (operation) {
            case "NOT" -> valueIf(won, operands.get(0)).map(holds -> !holds);
            case "SAME" -> valueIf(won, last);
            case "EQUAL", "EQUALS" -> equal(won, operands.get(Math.max(0, operands.size() - 2)), last);
            case "NOT_EQUAL" -> equal(won, operands.get(0), last).map(holds -> !holds);
            case "GREATER" -> both(won, operands.get(0), last, (left, right) -> left && !right);
            case "AND" -> both(won, operands.get(0), last, Boolean::logicalAnd);
            case "OR" -> both(won, operands.get(0), last, Boolean::logicalOr);
            default -> {
                Value core = context.resolver().core(test);
                String text =
                        core instanceof Value.Constant known ? String.valueOf(known.value()) : Values.nameOf(core);
                yield Stream.of(true, false)
                        .filter(reply ->
                                Dialect.COMMON.words(reply ? "won" : "lost").contains(text))
                        .findFirst();
            }
        };
    }

    private Optional<Boolean> equal(boolean won, Value one, Value other) {
        // Only a SET with options answers null for a failure.
        return Values.isNull(other) && Values.same(Values.bare(one), write.call())
                ? Optional.of(!won && write.command().row().indexOf(Role.OPTIONS) >= 0)
                : both(won, one, other, Boolean::equals);
    }

    private Optional<Boolean> both(boolean won, Value one, Value other, BinaryOperator<Boolean> operator) {
        return valueIf(won, one).flatMap(left -> valueIf(won, other).map(right -> operator.apply(left, right)));
    }

    /** {@code count == 1}, where the write added 1. */
    boolean saysFirstCount(Value condition) {
        Value test = Values.bare(condition);
        if (test instanceof Value.Arithmetic both && both.operator() == Operator.AND) {
            return Values.bare(both.left()) instanceof Value.Arithmetic check
                    && check.operator() == Operator.NOT_EQUAL
                    && Values.isNull(check.right())
                    && isReply(check.left())
                    && saysFirstCount(both.right());
        }
        List<Value> sides = test instanceof Value.Arithmetic equal && equal.operator() == Operator.EQUAL
                ? Values.parts(equal)
                : context.resolver().means(test, Meaning.EQUALS)
                        ? context.resolver().library(test).operands()
                        : List.of();
        Value.Call call = (Value.Call) write.call();
        int last = call.arguments().size() - 1;
        Amount step =
                last > write.command().row().indexOf(Role.KEY) ? context.amount(call.argument(last)) : Amount.of(1);
        return write.effect() == Effect.INCREMENT
                && !Term.COUNTING_DOWN.starts(call.name())
                && sides.stream().anyMatch(this::isReply)
                && sides.stream()
                        .filter(side -> !isReply(side))
                        .anyMatch(side -> step.isPositive()
                                && step.range().isSingle()
                                && context.amount(side).isKnown()
                                && context.amount(side).range().equals(step.range()));
    }

    private boolean isReply(Value value) {
        Value plain = Values.bare(value);
        return Values.same(plain, write.call())
                || (context.resolver().means(plain, Meaning.SAME)
                        && isReply(context.resolver().library(plain).operand(0)));
    }

    /** Whether the code round the write can take the new one's result as it stands. A primitive serves for its box. */
    boolean keepsType(ExpiringWrite merged) {
        Outline outline = context.outline(write.method());
        Object parent = outline.parent(outline.withParens(write.place().expr()));
        return merged.answers().isEmpty()
                || (merged.answers().equals("unboxed")
                        && (parent instanceof Stmt
                                || parent instanceof Expr.Assign
                                || parent instanceof Expr.Unary
                                || (parent instanceof Variable local
                                        && !local.type().equals(TypeRef.INFERRED))
                                || (parent instanceof Expr.Binary binary
                                        && Stream.of(binary.left(), binary.right())
                                                .noneMatch(side ->
                                                        side instanceof Expr.Literal none && none.value() == null))));
    }

    /** Puts the new write in the old one's place, and keeps the type of what is read. False where that cannot be done. */
    boolean replace(ExpiringWrite merged, Rewrite rewrite) {
        Outline outline = context.outline(write.method());
        Expr.Call call = (Expr.Call) write.place().expr();
        Object parent = outline.parent(outline.withParens(call));
        Span named = merged.replaced();
        if (parent instanceof Stmt.Evaluate || keepsType(merged)) {
            rewrite.replace(named, merged.call());
            return true;
        }
        Span receiver = new Span(call.span().start(), named.start());
        String test = "\"OK\".equals(";
        if (!merged.answers().startsWith("ok-for-")) {
            return false;
        }
        boolean compared = parent instanceof Expr.Binary binary
                && binary.operator() != Operator.AND
                && binary.operator() != Operator.OR;
        if (compared || parent instanceof Expr.Call) {
            Expr comparison = (Expr) Objects.requireNonNull(parent);
            Optional<Boolean> success = says(outline.valueOf(comparison));
            success.ifPresent(holds ->
                    rewrite.surround(comparison.span(), (holds ? "" : "!") + test, receiver, merged.call() + ")"));
            return success.isPresent();
        }
        boolean number = merged.answers().equals("ok-for-number");
        rewrite.surround(call.span(), test, receiver, merged.call() + (number ? ") ? 1L : 0L" : ")"));
        return typeOfHolder(outline, parent).equalsIgnoreCase(number ? "long" : "boolean");
    }

    /** A pipeline or an asynchronous client gives a future, which is told by what holds it. */
    private static String typeOfHolder(Outline outline, @Nullable Object parent) {
        List<Variable> assigned = parent instanceof Expr.Assign assign && assign.operator() == null
                ? outline.locals(Outline.nameOf(assign.target()))
                : List.of();
        if (assigned.size() == 1) {
            return assigned.get(0).type().name();
        }
        return parent instanceof Variable variable
                ? variable.type().name()
                : parent instanceof Stmt.If || parent instanceof Expr.Unary || parent instanceof Expr.Binary
                        ? "boolean"
                        : "";
    }
}
