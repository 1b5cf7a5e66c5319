package dev.cachelint.errorprone;

import static com.google.errorprone.BugPattern.LinkType.NONE;
import static com.google.errorprone.BugPattern.SeverityLevel.ERROR;
import static com.google.errorprone.BugPattern.SeverityLevel.WARNING;

import com.google.errorprone.BugPattern;

/** One class for each rule, since Error Prone sets levels by class. Each is named as its rule is. */
public final class Checks {
    private Checks() {}

    @BugPattern(summary = "Every key of a Redis cache gets the same TTL", severity = ERROR, linkType = NONE)
    public static final class FixedTtl extends RuleCheck {}

    @BugPattern(summary = "One constant cache key has a fixed TTL", severity = WARNING, linkType = NONE)
    public static final class FixedSingleKeyTtl extends RuleCheck {}

    @BugPattern(summary = "Every entry of an in-process cache gets the same TTL", severity = WARNING, linkType = NONE)
    public static final class FixedLocalTtl extends RuleCheck {}

    @BugPattern(summary = "A write and its expire are two commands", severity = ERROR, linkType = NONE)
    public static final class NonAtomicExpire extends RuleCheck {}

    @BugPattern(summary = "A seeded generator repeats its draws", severity = ERROR, linkType = NONE)
    public static final class SeededRandom extends RuleCheck {}

    @BugPattern(summary = "A clock's remainder stands in for a random number", severity = ERROR, linkType = NONE)
    public static final class ClockModuloJitter extends RuleCheck {}

    @BugPattern(summary = "A lock's key does not say what it guards", severity = ERROR, linkType = NONE)
    public static final class UnprefixedLockKey extends RuleCheck {}

    @BugPattern(summary = "A lock is taken with no expiry", severity = ERROR, linkType = NONE)
    public static final class LockWithoutExpiry extends RuleCheck {}

    @BugPattern(summary = "A lock is released without an atomic owner check", severity = ERROR, linkType = NONE)
    public static final class UnsafeUnlock extends RuleCheck {}

    @BugPattern(summary = "One random TTL is shared by all keys", severity = ERROR, linkType = NONE)
    public static final class JitterDrawnOnce extends RuleCheck {}

    @BugPattern(summary = "A TTL is passed where Spring takes a byte offset", severity = ERROR, linkType = NONE)
    public static final class TtlAsOffset extends RuleCheck {}

    @BugPattern(summary = "A TTL is in another unit than the call takes", severity = ERROR, linkType = NONE)
    public static final class TtlUnitMismatch extends RuleCheck {}

    @BugPattern(summary = "A TTL's random range is under a tenth of it", severity = WARNING, linkType = NONE)
    public static final class NarrowJitter extends RuleCheck {}

    @BugPattern(summary = "A lock or cache read is retried at a fixed pace", severity = WARNING, linkType = NONE)
    public static final class FixedRetryDelay extends RuleCheck {}

    @BugPattern(summary = "An in-process cache can grow without limit", severity = WARNING, linkType = NONE)
    public static final class UnboundedLocalCache extends RuleCheck {}
}
