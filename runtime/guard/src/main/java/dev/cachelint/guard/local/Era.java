package dev.cachelint.guard.local;

/** A stretch of time in which this node has heard of every invalidation. Entries of an earlier one are not trusted. */
final class Era {
    volatile long endedAt;
    /** What was read from Redis after this may have come from one that had gone back in time. */
    volatile long soundUntil;
}
