package dev.cachelint.guard;

import dev.cachelint.guard.load.Permits;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How many loads run at once in this process, refreshes included. Give one instance to all the caches of a database. A
 * load that a loader asks for uses that loader's permit.
 */
public final class LoadLimit {
    final Permits permits;
    final @Nullable Duration maxWaitForTurn;

    private LoadLimit(int maxConcurrentLoads, @Nullable Duration maxWaitForTurn) {
        permits = new Permits(Checks.positive(maxConcurrentLoads, "limit on loads"));
        this.maxWaitForTurn = maxWaitForTurn;
    }

    /** Returns a limit whose callers wait while loads keep ending, for a minute at most. Five still seconds refuse them. */
    public static LoadLimit of(int maxConcurrentLoads) {
        return new LoadLimit(maxConcurrentLoads, null);
    }

    /** Returns a limit whose callers wait so long for their turn, which may be zero. */
    public static LoadLimit of(int maxConcurrentLoads, Duration maxWaitForTurn) {
        return new LoadLimit(maxConcurrentLoads, Checks.notNegative(maxWaitForTurn, "wait for a turn"));
    }
}
