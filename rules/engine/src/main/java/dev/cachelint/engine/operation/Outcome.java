package dev.cachelint.engine.operation;

import dev.cachelint.engine.catalogue.Effect;
import dev.cachelint.engine.flow.Place;
import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Operator;
import java.util.List;

/** Reads conditions on the reply to an NX write, which is true, 1 or "OK" when it won. */
public final class Outcome {
    private Outcome() {}

    /** Whether the later operation runs only where the write lost. */
    public static boolean followsLoss(Operation attempt, Operation later) {
        return attempt.effect() == Effect.SET_IF_ABSENT
                && later.place().scope().guards().stream().anyMatch(guard -> showsLoss(guard, true, attempt.place()));
    }

    private static boolean showsLoss(Value condition, boolean holds, Place attempt) {
        Value test = Values.bare(condition);
        if (isReply(test, attempt)) {
            return !holds;
        }
        if (test instanceof Value.Call call
                && (call.name().equals("equals") || call.name().equals("isTrue"))) {
            List<Value> operands = Values.parts(call);
            return operands.stream().anyMatch(operand -> isReply(operand, attempt))
                    && holds == operands.stream().anyMatch(Outcome::meansLoss);
        }
        if (!(test instanceof Value.Arithmetic logic)) {
            return false;
        }
        return switch (logic.operator()) {
            case NOT -> showsLoss(logic.left(), !holds, attempt);
            case AND, OR ->
                holds == (logic.operator() == Operator.AND)
                        ? showsLoss(logic.left(), holds, attempt) || showsLoss(logic.right(), holds, attempt)
                        : showsLoss(logic.left(), holds, attempt) && showsLoss(logic.right(), holds, attempt);
            case EQUAL, NOT_EQUAL, GREATER ->
                isReply(logic.left(), attempt)
                        && (holds == (logic.operator() == Operator.EQUAL)) == meansLoss(logic.right());
            default -> false;
        };
    }

    private static boolean isReply(Value value, Place attempt) {
        return Values.bare(value) instanceof Value.Call call && call.place().equals(attempt);
    }

    private static boolean meansLoss(Value value) {
        if (Values.bare(value) instanceof Value.Constant constant) {
            Object reply = constant.value();
            return reply == null || reply.equals(false) || (reply instanceof Number number && number.longValue() == 0);
        }
        return Values.nameOf(value).equals("FALSE");
    }
}
