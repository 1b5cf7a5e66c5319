package dev.cachelint.engine.analysis.family;

/** What shows a TTL's purpose, from the most telling to the least. */
public enum Evidence {
    /** An NX write, a counter, an expire with no write, a fresh code as the value, a date in the key. */
    DEADLINE_SHAPE,
    /** In the key, or in the name of the TTL or the local cache. */
    DEADLINE_WORD,
    /** Loaded after a miss, or loaded rows written in a loop. */
    CACHE_SHAPE,
    /** The method's or class's name, a weak word, a value that nothing could load again, or how the key is read. */
    DEADLINE_CONTEXT,
    /** The value comes from a query, or a reader elsewhere loads it on a miss. */
    LOADED,
    /** The key is built in a jar. */
    UNREADABLE,
    /** The code can be read, and says nothing. */
    SILENT;

    public boolean isDeadline() {
        return this == DEADLINE_SHAPE || this == DEADLINE_WORD || this == DEADLINE_CONTEXT;
    }

    /** Whether a fixed TTL is a fault. */
    public boolean callsForJitter() {
        return !isDeadline() && this != UNREADABLE;
    }
}
