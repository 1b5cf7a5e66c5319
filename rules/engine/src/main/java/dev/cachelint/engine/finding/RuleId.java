package dev.cachelint.engine.finding;

import java.util.Arrays;
import java.util.Optional;

/** The rules, by the names that users see. */
public enum RuleId {
    FIXED_TTL("FixedTtl", Level.ERROR, "Every key of a Redis cache gets the same TTL"),
    FIXED_SINGLE_KEY_TTL("FixedSingleKeyTtl", Level.WARNING, "One constant cache key has a fixed TTL"),
    FIXED_LOCAL_TTL("FixedLocalTtl", Level.WARNING, "Every entry of an in-process cache gets the same TTL"),
    NON_ATOMIC_EXPIRE("NonAtomicExpire", Level.ERROR, "A write and its expire are two commands"),
    SEEDED_RANDOM("SeededRandom", Level.ERROR, "A seeded generator repeats its draws"),
    CLOCK_MODULO_JITTER("ClockModuloJitter", Level.ERROR, "A clock's remainder stands in for a random number"),
    UNPREFIXED_LOCK_KEY("UnprefixedLockKey", Level.ERROR, "A lock's key does not say what it guards"),
    LOCK_WITHOUT_EXPIRY("LockWithoutExpiry", Level.ERROR, "A lock is taken with no expiry"),
    UNSAFE_UNLOCK("UnsafeUnlock", Level.ERROR, "A lock is released without an atomic owner check"),
    JITTER_DRAWN_ONCE("JitterDrawnOnce", Level.ERROR, "One random TTL is shared by all keys"),
    TTL_AS_OFFSET("TtlAsOffset", Level.ERROR, "A TTL is passed where Spring takes a byte offset"),
    TTL_UNIT_MISMATCH("TtlUnitMismatch", Level.ERROR, "A TTL is in another unit than the call takes"),
    NARROW_JITTER("NarrowJitter", Level.WARNING, "A TTL's random range is under a tenth of it"),
    FIXED_RETRY_DELAY("FixedRetryDelay", Level.WARNING, "A lock or cache read is retried at a fixed pace"),
    UNBOUNDED_LOCAL_CACHE("UnboundedLocalCache", Level.WARNING, "An in-process cache can grow without limit"),
    UNLOCK_WITHOUT_LOCK("UnlockWithoutLock", Level.ERROR, "A lock is released though its acquire failed"),
    CACHE_WITHOUT_EXPIRY("CacheWithoutExpiry", Level.WARNING, "A Redis cache's entries never expire"),
    BLOCKING_KEY_SCAN("BlockingKeyScan", Level.WARNING, "One command walks all the keys of a server"),
    NON_ATOMIC_COUNTER("NonAtomicCounter", Level.WARNING, "A number is read, changed and written back");

    private final String id;
    private final Level defaultLevel;
    private final String summary;

    RuleId(String id, Level defaultLevel, String summary) {
        this.id = id;
        this.defaultLevel = defaultLevel;
        this.summary = summary;
    }

    public static Optional<RuleId> named(String id) {
        return Arrays.stream(values()).filter(rule -> rule.id.equals(id)).findFirst();
    }

    public String id() {
        return id;
    }

    public Level defaultLevel() {
        return defaultLevel;
    }

    public String summary() {
        return summary;
    }
}
