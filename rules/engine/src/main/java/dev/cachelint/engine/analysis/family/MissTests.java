package dev.cachelint.engine.analysis.family;

import dev.cachelint.engine.analysis.amount.Conditions;
import dev.cachelint.engine.knowledge.Meaning;
import dev.cachelint.engine.knowledge.Term;
import dev.cachelint.engine.semantic.flow.Value;
import dev.cachelint.engine.semantic.flow.Values;
import dev.cachelint.engine.semantic.resolve.Resolver;

/** Reads conditions such as {@code row == null}, {@code rows.isEmpty()} or {@code !redis.hasKey(key)}. */
final class MissTests {

    private final Resolver resolver;

    MissTests(Resolver resolver) {
        this.resolver = resolver;
    }

    boolean isShownBy(Value condition) {
        return shows(condition, true);
    }

    private boolean shows(Value condition, boolean holds) {
        Value test = Values.bare(condition);
        // A helper whose name says what it tests is taken at its word.
        boolean telling = Term.PRESENT.isIn(Values.nameOf(test)) || Term.MISSING.isIn(Values.nameOf(test));
        return resolver.limits().step(() -> isTested(telling ? test : Conditions.spelledOut(test, resolver), holds));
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
                && call.meaningByName() == Meaning.EQUALS
                && resolver.core(call.receiver()) instanceof Value.Constant constant
                && constant.value() instanceof Boolean truth) {
            return shows(call.argument(0), holds == truth);
        }
        String name = Values.nameOf(test);
        return Term.PRESENT.isIn(name) ? !holds : holds && Term.MISSING.isIn(name);
    }
}
