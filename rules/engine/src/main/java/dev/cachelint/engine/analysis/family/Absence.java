package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;
import dev.cachelint.engine.syntax.Words;
import java.util.Set;

/** Reads conditions such as {@code row == null}, {@code rows.isEmpty()} or {@code !redis.hasKey(key)}. */
final class Absence {
    private static final Set<String> MISSING = Set.of("null", "empty", "blank");
    private static final Set<String> PRESENT = Set.of("not", "non", "present", "has", "exists", "exist", "contains");

    private final Resolver resolver;

    Absence(Resolver resolver) {
        this.resolver = resolver;
    }

    boolean isShownBy(Value condition) {
        return shows(condition, true);
    }

    private boolean shows(Value condition, boolean holds) {
        Value test = Values.bare(condition);
        // A helper whose name says what it tests is taken at its word.
        boolean telling = Words.hasAny(Values.nameOf(test), PRESENT) || Words.hasAny(Values.nameOf(test), MISSING);
        return resolver.budget()
                .spend(() -> isTested(telling ? test : Conditions.spelledOut(test, resolver), holds), false);
    }

    private boolean isTested(Value test, boolean holds) {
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
