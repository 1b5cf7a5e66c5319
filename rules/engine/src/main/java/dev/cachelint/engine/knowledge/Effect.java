package dev.cachelint.engine.knowledge;

/** What a call does. */
public enum Effect {
    GET("get"),
    /** Tells only whether a key or a member is there, or how many are. */
    EXISTS("exists"),
    /** Replaces the whole value. */
    SET("set"),
    SET_IF_ABSENT("setnx"),
    /** Writes to a hash. */
    WRITE("write"),
    WRITE_IF_ABSENT("writenx"),
    /** Adds to a list, set, sorted set or HyperLogLog. */
    APPEND("append"),
    INCREMENT("incr"),
    /** Makes the value from what Redis holds, and gives no TTL: SETBIT, ZUNIONSTORE, SET KEEPTTL. */
    EDIT("edit"),
    EXPIRE("expire"),
    READ_TTL("ttl"),
    DELETE("delete"),
    /** A get and an expire. Only rows have this and the next two; an operation is one of the halves. */
    GET_AND_EXPIRE("getex"),
    GET_AND_DELETE("getdel"),
    /** A get, and after a miss a set of what its function gives. */
    LOAD("load"),
    SCRIPT("script"),
    MULTI("multi"),
    EXEC("exec"),
    WATCH("watch"),
    /** Names a lock that a library manages. */
    LOCK("lock"),
    TRY_LOCK("trylock"),
    /** Waits until it has the lock. */
    AWAIT_LOCK("await-lock"),
    UNLOCK("unlock"),
    /** Whether anyone holds the lock. */
    IS_LOCKED("is-locked"),
    /** Whether the caller does. */
    IS_HELD("is-held"),
    KEYS("keys"),
    SCAN("scan"),
    /** Sets the TTL of every entry of a Redis cache. */
    CACHE_TTL("cache-ttl"),
    /** Sets the TTL of every entry of an in-process cache. */
    LOCAL_TTL("local-ttl"),
    /** Writes one entry of an in-process cache. */
    LOCAL_SET("local-set"),
    /** Limits what an in-process cache keeps. */
    BOUND("bound"),
    /** Ends a builder. */
    BUILD("build"),
    /** Only gives another client, perhaps bound to a key. */
    VIEW("view"),
    /** A callback's method, which is handed the row's result type. */
    HANDED("handed"),
    /** Nothing that the rules look at. */
    NONE("none");

    private final String word;

    Effect(String word) {
        this.word = word;
    }

    public String word() {
        return word;
    }

    /** Whether an earlier expiry changes its answer, and no reload makes up for that. */
    public boolean heedsExpiry() {
        return this == READ_TTL || this == INCREMENT;
    }

    public boolean reads() {
        return this == GET || this == EXISTS;
    }

    public boolean writes() {
        return this == SET
                || this == SET_IF_ABSENT
                || this == WRITE
                || this == WRITE_IF_ABSENT
                || this == APPEND
                || this == EDIT
                || this == INCREMENT;
    }

    /** The second half of a call that first reads the key; any other effect is its own. */
    public Effect afterRead() {
        return switch (this) {
            case GET_AND_EXPIRE -> EXPIRE;
            case GET_AND_DELETE -> DELETE;
            case LOAD -> SET;
            default -> this;
        };
    }

    public boolean isLocal() {
        return this == LOCAL_TTL || this == LOCAL_SET || this == BOUND || this == BUILD;
    }

    /** Whether its TTL is read once and serves a whole cache. */
    public boolean configures() {
        return this == CACHE_TTL || this == LOCAL_TTL;
    }
}
