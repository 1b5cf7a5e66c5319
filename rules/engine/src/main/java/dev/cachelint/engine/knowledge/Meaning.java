package dev.cachelint.engine.knowledge;

/** What a library's method or constant does to its operands, which are here called a, b and c. */
public enum Meaning {
    NONE,
    /** Gives a, perhaps in another form: {@code a.toString()}, {@code Optional.of(a)}. */
    SAME,

    CLOCK,
    TODAY,
    /** Rounds a to a wall-clock boundary. */
    ALIGN,
    /** The same, and then adds the other operands: {@code a.withMinute(b)}. */
    ALIGN_AT,
    /** Moves a Calendar by its last operand. */
    SHIFT,
    EPOCH,
    CLOCK_FIELD,
    TIME_OF_DAY,
    END_OF_DAY,
    /** From a to b, counted in c if there is one. */
    BETWEEN,
    /** From b to c, counted in a. */
    COUNT_BETWEEN,

    /** A length or an instant from the count a, in the fact's unit or in b. */
    LENGTH,
    COUNT,
    /** {@code a.toMillis(b)}. */
    CONVERT_FROM,
    /** {@code a.convert(b, c)}. */
    CONVERT_TO,
    PARSE,
    ZERO,
    LARGEST,
    PLUS,
    MINUS,
    TIMES,
    DIVIDE,
    REMAINDER,
    POWER,
    ROUND,
    ABS,
    MAX,
    MIN,

    DRAW,
    DRAW_WHOLE,
    DRAW_FRACTION,
    HASH,
    SEED,
    AT_MOST,
    AT_LEAST,
    AROUND,
    EXACTLY,
    DRAW_TTL,

    IF_ABSENT,
    IF_PRESENT,
    KEEPS_TTL,
    /** Takes the further options b. */
    NESTED_OPTION,
    /** Runs a batch in the mode b. */
    EXECUTION_MODE,
    PIPELINED,
    TTL_OPTION,
    DEADLINE_OPTION,

    APPEND,
    /** Appends a separator and b. */
    APPEND_ITEM,
    /** Keeps so many characters of the first operand as the second says. */
    TRUNCATE,
    JOINER,
    FORMAT,
    JOIN,
    /** Joins with the separator a. */
    JOIN_WITH,
    REPLACE,
    CLASS_OF,
    CLASS_NAME,
    CONSTANT_NAME,
    /** All the constants of an enum. */
    CONSTANTS,

    TRUE,
    FALSE,
    EQUALS,
    IS_NULL,
    NOT_NULL,

    OR_ELSE,
    /** Runs its last operand where a holds nothing. */
    IF_EMPTY,
    OR_THROW,
    INVOKE,
    MAP_OF,
    LIST_OF,
    /** Reads an in-process cache, and loads nothing. */
    PEEK,
    LOOK_UP,
    PUT,
    ADD,
    /** Has the keys of a, or as a function or a collector keeps those that it is given. */
    SAME_KEYS,
    ENTRY_KEY,
    COLLECT,
    /** Collects under the keys that a gives. */
    TO_MAP,
    SIZE,
    PICK,
    TAKE,
    STREAM,
    FOR_EACH,
    /** Runs its function for each element of a stream, or once on an Optional. */
    MAP,
    MAP_ONE,
    /** Hands what an Optional holds to a consumer. */
    WITH_ONE,
    NEW_BUILDER,

    SETTING,
    /** A setting, if the receiver holds configuration. */
    SETTING_OF,
    PAUSE,
    SPIN;

    public boolean draws() {
        return this == DRAW || this == DRAW_WHOLE || this == DRAW_FRACTION;
    }

    public boolean readsClock() {
        return this == CLOCK || this == TODAY;
    }
}
