package dev.cachelint.engine.purpose;

import dev.cachelint.engine.flow.Value;
import dev.cachelint.engine.flow.Values;
import dev.cachelint.engine.model.Words;
import java.util.Set;

/** Reads conditions such as {@code row == null}, {@code rows.isEmpty()} or {@code !redis.hasKey(key)}. */
final class Absence {
    private static final Set<String> MISSING = Set.of("null", "empty", "blank");
    private static final Set<String> PRESENT = Set.of("not", "non", "present", "has", "exists", "exist", "contains");

    private Absence() {}

    static boolean isShownBy(Value condition) {
        return shows(condition, true);
    }

    private static boolean shows(Value condition, boolean holds) {
        Value test = Values.bare(condition);
        if (test instanceof Value.Arithmetic logic) {
            return switch (logic.operator()) {
                case NOT -> shows(logic.left(), !holds);
                case AND, OR -> shows(logic.left(), holds) || shows(logic.right(), holds);
                case EQUAL, LESS, LESS_OR_EQUAL -> holds;
                // The last is instanceof.
                case NOT_EQUAL, GREATER, OTHER -> !holds;
                default -> false;
            };
        }
        if (test instanceof Value.Call call
                && call.name().equals("equals")
                && Values.nameOf(call.receiver()).matches("TRUE|FALSE")) {
            return shows(
                    call.argument(0), holds == Values.nameOf(call.receiver()).equals("TRUE"));
        }
        String name = Values.nameOf(test);
        return Words.hasAny(name, PRESENT) ? !holds : holds && Words.hasAny(name, MISSING);
    }
}
