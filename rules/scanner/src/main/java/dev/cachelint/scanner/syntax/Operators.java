package dev.cachelint.scanner.syntax;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import dev.cachelint.engine.syntax.Operator;

/** Lowers operators. */
final class Operators {
    private Operators() {}

    static Operator unary(UnaryExpr.Operator operator) {
        return switch (operator) {
            case PLUS -> Operator.PLUS;
            case MINUS -> Operator.MINUS;
            case LOGICAL_COMPLEMENT -> Operator.NOT;
            case PREFIX_INCREMENT, POSTFIX_INCREMENT -> Operator.INCREMENT;
            case PREFIX_DECREMENT, POSTFIX_DECREMENT -> Operator.DECREMENT;
            case BITWISE_COMPLEMENT -> Operator.OTHER;
        };
    }

    static Operator binary(BinaryExpr.Operator operator) {
        return switch (operator) {
            case PLUS -> Operator.PLUS;
            case MINUS -> Operator.MINUS;
            case MULTIPLY -> Operator.TIMES;
            case DIVIDE -> Operator.DIVIDE;
            case REMAINDER -> Operator.REMAINDER;
            case LEFT_SHIFT -> Operator.SHIFT_LEFT;
            case BINARY_AND -> Operator.BIT_AND;
            case AND -> Operator.AND;
            case OR -> Operator.OR;
            case EQUALS -> Operator.EQUAL;
            case NOT_EQUALS -> Operator.NOT_EQUAL;
            case LESS -> Operator.LESS;
            case LESS_EQUALS -> Operator.LESS_OR_EQUAL;
            case GREATER -> Operator.GREATER;
            case GREATER_EQUALS -> Operator.GREATER_OR_EQUAL;
            case BINARY_OR, XOR, SIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT -> Operator.OTHER;
        };
    }
}
