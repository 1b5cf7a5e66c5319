package dev.cachelint.engine.analysis.operation;

import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.knowledge.Effect;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Operator;
import java.util.List;

/** Reads conditions on the reply to an NX write, which is true, 1 or "OK" when it won. */
public final class WriteReply {
    private final Resolver resolver;
    private final Operation attempt;

    private WriteReply(Operation attempt, Resolver resolver) {
        this.resolver = resolver;
        this.attempt = attempt;
    }

    /** Whether the later operation runs only where the write lost. */
    public static boolean followsLoss(Operation attempt, Operation later, Resolver resolver) {
        WriteReply outcome = new WriteReply(attempt, resolver);
        return attempt.effect() == Effect.SET_IF_ABSENT
                && later.place().scope().guardsSince(attempt.place()).stream()
                        .anyMatch(guard -> outcome.showsLoss(guard, true));
    }

    /** A wrapper such as {@code isDuplicate} returns true where the write lost. */
    private boolean isInverted() {
        Operation inner = attempt.inner();
        if (inner == null) {
            return false;
        }
        Value result = resolver.trace(inner.method()).result();
        WriteReply inside = new WriteReply(inner, resolver);
        return inside.showsLoss(result, true) && !(resolver.core(result) instanceof Value.Constant);
    }

    private boolean showsLoss(Value condition, boolean holds) {
        if (isReply(condition)) {
            return holds == isInverted();
        }
        return resolver.limits().step(() -> testsForLoss(Conditions.spelledOut(condition, resolver), holds));
    }

    private boolean testsForLoss(Value test, boolean holds) {
        if (test instanceof Value.Call call
                && (call.meaningByName() == Meaning.EQUALS || call.meaningByName() == Meaning.SAME)) {
            List<Value> operands = Values.parts(call);
            return operands.stream().anyMatch(this::isReply)
                    && (holds == operands.stream().anyMatch(this::meansLoss)) != isInverted();
        }
        if (resolver.core(test) instanceof Value.Constant constant) {
            // A helper's "return false" cannot be the way to a test that holds, so only its other returns count.
            return Boolean.valueOf(!holds).equals(constant.value());
        }
        if (test instanceof Value.Choice choice) {
            return (showsLoss(choice.condition(), true) || showsLoss(choice.whenTrue(), holds))
                    && (showsLoss(choice.condition(), false) || showsLoss(choice.whenFalse(), holds));
        }
        if (!(test instanceof Value.Arithmetic logic)) {
            return false;
        }
        return switch (logic.operator()) {
            case NOT -> showsLoss(logic.left(), !holds);
            case AND, OR ->
                holds == (logic.operator() == Operator.AND)
                        ? showsLoss(logic.left(), holds) || showsLoss(logic.right(), holds)
                        : showsLoss(logic.left(), holds) && showsLoss(logic.right(), holds);
            case EQUAL, NOT_EQUAL, GREATER ->
                isReply(logic.left()) && (holds == (logic.operator() == Operator.EQUAL)) == meansLoss(logic.right());
            default -> false;
        };
    }

    private boolean isReply(Value value) {
        return Values.bare(value) instanceof Value.Call call && call.place().equals(attempt.place());
    }

    private boolean meansLoss(Value value) {
        if (!isReply(value) && resolver.core(value) instanceof Value.Constant constant) {
            Object reply = constant.value();
            return reply == null || reply.equals(false) || (reply instanceof Number number && number.longValue() == 0);
        }
        return false;
    }
}
