package dev.cachelint.errorprone.syntax;

import com.sun.source.tree.Tree;
import dev.cachelint.engine.syntax.Operator;

/** Lowers operators. */
final class Operators {
    private Operators() {}

    /** For a unary or binary expression, or a compound assignment. */
    static Operator of(Tree tree) {
        return switch (tree.getKind()) {
            case PLUS, UNARY_PLUS, PLUS_ASSIGNMENT -> Operator.PLUS;
            case MINUS, UNARY_MINUS, MINUS_ASSIGNMENT -> Operator.MINUS;
            case MULTIPLY, MULTIPLY_ASSIGNMENT -> Operator.TIMES;
            case DIVIDE, DIVIDE_ASSIGNMENT -> Operator.DIVIDE;
            case REMAINDER, REMAINDER_ASSIGNMENT -> Operator.REMAINDER;
            case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> Operator.SHIFT_LEFT;
            case AND, AND_ASSIGNMENT -> Operator.BIT_AND;
            case CONDITIONAL_AND -> Operator.AND;
            case CONDITIONAL_OR -> Operator.OR;
            case LOGICAL_COMPLEMENT -> Operator.NOT;
            case EQUAL_TO -> Operator.EQUAL;
            case NOT_EQUAL_TO -> Operator.NOT_EQUAL;
            case LESS_THAN -> Operator.LESS;
            case LESS_THAN_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER_THAN -> Operator.GREATER;
            case GREATER_THAN_EQUAL -> Operator.GREATER_OR_EQUAL;
            case PREFIX_INCREMENT, POSTFIX_INCREMENT -> Operator.INCREMENT;
            case PREFIX_DECREMENT, POSTFIX_DECREMENT -> Operator.DECREMENT;
            default -> Operator.OTHER;
        };
    }
}
