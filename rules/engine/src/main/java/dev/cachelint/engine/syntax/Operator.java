package dev.cachelint.engine.syntax;

/** The operators that the rules tell apart. */
public enum Operator {
    PLUS,
    MINUS,
    TIMES,
    DIVIDE,
    REMAINDER,
    SHIFT_LEFT,
    BIT_AND,
    AND,
    OR,
    NOT,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    INCREMENT,
    DECREMENT,
    OTHER;

    public boolean isLogical() {
        return this == AND || this == OR;
    }

    public boolean isOrdering() {
        return this == LESS || this == LESS_OR_EQUAL || this == GREATER || this == GREATER_OR_EQUAL;
    }
}
