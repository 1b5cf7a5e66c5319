package dev.cachelint.guard;

import java.util.concurrent.atomic.LongAdder;

/** What {@link CacheStats} reads. */
final class Counters {
    final LongAdder localHits = new LongAdder();
    final LongAdder redisHits = new LongAdder();
    final LongAdder loads = new LongAdder();
    final LongAdder failedLoads = new LongAdder();
    final LongAdder staleServes = new LongAdder();
    final LongAdder rejections = new LongAdder();
    final LongAdder fallbacks = new LongAdder();
    final LongAdder turnedAway = new LongAdder();
    final LongAdder undecodable = new LongAdder();
    final LongAdder skippedRefreshes = new LongAdder();
}
