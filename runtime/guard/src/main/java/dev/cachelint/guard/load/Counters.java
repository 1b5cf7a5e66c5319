package dev.cachelint.guard.load;

import dev.cachelint.guard.CacheStats;
import java.util.concurrent.atomic.LongAdder;

/** What {@link CacheStats} reads. */
public final class Counters {
    public final LongAdder localHits = new LongAdder();
    public final LongAdder redisHits = new LongAdder();
    public final LongAdder loads = new LongAdder();
    public final LongAdder endedLoads = new LongAdder();
    public final LongAdder loadNanos = new LongAdder();
    public final LongAdder failedLoads = new LongAdder();
    public final LongAdder staleServes = new LongAdder();
    public final LongAdder rejections = new LongAdder();
    public final LongAdder fallbacks = new LongAdder();
    public final LongAdder turnedAway = new LongAdder();
    public final LongAdder undecodable = new LongAdder();
    public final LongAdder skippedRefreshes = new LongAdder();
}
