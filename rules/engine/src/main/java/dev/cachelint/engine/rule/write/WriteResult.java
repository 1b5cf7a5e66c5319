package dev.cachelint.engine.rule.write;

import dev.cachelint.engine.analysis.operation.Operation;
import dev.cachelint.engine.edit.Outline;
import dev.cachelint.engine.edit.Rewrite;
import dev.cachelint.engine.knowledge.Role;
import dev.cachelint.engine.rule.FixContext;
import dev.cachelint.engine.rule.write.ExpiringWrite.Answer;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.syntax.Expr;
import dev.cachelint.engine.syntax.Operator;
import dev.cachelint.engine.syntax.Span;
import dev.cachelint.engine.syntax.Stmt;
import dev.cachelint.engine.syntax.Variable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the code reads whether an NX write took the key. */
record WriteResult(FixContext context, Operation write) {
    /** True if the condition holds exactly when the write succeeded, false if exactly when it failed. */
    Optional<Boolean> says(Value condition) {
        Value test = Values.bare(condition);
        if (Values.same(test, write.call())) {
            return Optional.of(true);
        }
        if (test instanceof Value.Call call) {
            List<Value> operands =
                    call.arguments().size() == 2 ? call.arguments() : List.of(call.receiver(), call.argument(0));
            return switch (call.name()) {
                case "equals" -> equality(operands.get(0), operands.get(1));
                case "isTrue" -> says(call.argument(0));
                case "booleanValue" -> says(call.receiver());
                default -> Optional.empty();
            };
        }
        if (!(test instanceof Value.Arithmetic logic)) {
            return Optional.empty();
        }
        return switch (logic.operator()) {
            case NOT -> says(logic.left()).map(success -> !success);
            case EQUAL -> equality(logic.left(), logic.right());
            case NOT_EQUAL -> equality(logic.left(), logic.right()).map(success -> !success);
            case GREATER ->
                equality(logic.left(), logic.right())
                        .filter(success -> !success && Values.same(Values.bare(logic.left()), write.call()))
                        .map(failure -> true);
            case AND ->
                isNullCheck(logic.left(), Operator.NOT_EQUAL)
                        ? says(logic.right()).filter(success -> success)
                        : Optional.empty();
            case OR ->
                isNullCheck(logic.left(), Operator.EQUAL)
                        ? says(logic.right()).filter(success -> !success)
                        : Optional.empty();
            default -> Optional.empty();
        };
    }

    private boolean isNullCheck(Value condition, Operator operator) {
        return Values.bare(condition) instanceof Value.Arithmetic test
                && test.operator() == operator
                && Values.same(Values.bare(test.left()), write.call())
                && Values.isNull(test.right());
    }

    private Optional<Boolean> equality(Value one, Value other) {
        boolean first = Values.same(Values.bare(one), write.call());
        if (!first && !Values.same(Values.bare(other), write.call())) {
            return Optional.empty();
        }
        Value expected = context.resolver().core(first ? other : one);
        String text = expected instanceof Value.Constant constant
                ? String.valueOf(constant.value())
                : Values.nameOf(expected);
        return switch (text) {
            case "1", "true", "TRUE", "OK" -> Optional.of(true);
            case "0", "false", "FALSE" -> Optional.of(false);
            // Only a SET with options answers null for a failure.
            case "null" ->
                Optional.of(false).filter(failure -> write.command().row().indexOf(Role.OPTIONS) >= 0);
            default -> Optional.empty();
        };
    }

    /** Puts the new write in the old one's place, and keeps the type of what is read. False where that cannot be done. */
    boolean replace(ExpiringWrite merged, Rewrite rewrite) {
        Outline outline = context.outline(write.method());
        Expr.Call call = (Expr.Call) write.place().expr();
        Object parent = outline.parent(outline.withParens(call));
        Span named = write.place().location().span();
        if (merged.answer() == Answer.SAME || parent instanceof Stmt.Evaluate) {
            rewrite.replace(named, merged.call());
            return true;
        }
        Span receiver = new Span(call.span().start(), named.start());
        String test = "\"OK\".equals(";
        if (merged.answer() == Answer.OTHER) {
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
        String type = typeOfHolder(outline, parent);
        if (merged.answer() == Answer.OK_FOR_NUMBER
                ? !type.equalsIgnoreCase("long")
                : !type.equalsIgnoreCase("boolean")) {
            return false;
        }
        rewrite.surround(
                call.span(),
                test,
                receiver,
                merged.call() + (merged.answer() == Answer.OK_FOR_NUMBER ? ") ? 1L : 0L" : ")"));
        return true;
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
