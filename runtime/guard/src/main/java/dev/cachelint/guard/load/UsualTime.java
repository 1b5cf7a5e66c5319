package dev.cachelint.guard.load;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Arrays;

/** How long a cache's loads usually take, and so which are slow. Times are in nanoseconds. */
final class UsualTime {
    static final long NEVER_SLOW_BELOW = SECONDS.toNanos(1);

    // The first loads are what "usual" means. By their start, or the quick ones would always be first.
    private static final int FIRST_LOADS = 10;
    private static final int TIMES_USUAL = 3;
    // Slowness that lasts so long is the new normal, which the limit alone bounds.
    private static final long SLOW_SPELL = MINUTES.toNanos(1);

    private final long[] recent = new long[64];
    private long begun;
    private long recorded;
    private volatile long usual;
    private long slowSince;
    private long lastSlowAt = System.nanoTime() - SLOW_SPELL;

    /** Returns the 90th percentile of recent loads, or zero before the first. */
    long usual() {
        return usual;
    }

    /** Returns the ticket of a load that begins. */
    synchronized long begin() {
        return begun++;
    }

    /** Returns from what duration on a load is slow. */
    synchronized long threshold(long ticket) {
        return ticket < FIRST_LOADS || recorded == 0 ? Long.MAX_VALUE : Math.max(NEVER_SLOW_BELOW, TIMES_USUAL * usual);
    }

    synchronized void record(long ticket, long nanos, long now) {
        if (nanos > threshold(ticket)) {
            slowSince = now - lastSlowAt >= SLOW_SPELL ? now : slowSince;
            lastSlowAt = now;
            if (now - slowSince < SLOW_SPELL) {
                return;
            }
        }
        recent[(int) (recorded++ % recent.length)] = nanos;
        long[] sorted = Arrays.copyOf(recent, (int) Math.min(recorded, recent.length));
        Arrays.sort(sorted);
        usual = sorted[(int) Math.round(0.9 * (sorted.length - 1))];
    }
}
