package dev.cachelint.guard.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.CacheUnavailableException.Reason;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One cache's only way to the database: through its breaker and a permit. Times are in nanoseconds. */
public final class LoadGate {
    private static final long SHORTEST_DEFAULT_LEASE = SECONDS.toNanos(5);
    private static final long LONGEST_QUEUE = MINUTES.toNanos(1);
    private static final long SHORTEST_PATIENCE = MILLISECONDS.toNanos(100);
    private static final long FIRST_PATIENCE = SECONDS.toNanos(1);
    private static final long TRIAL_CHECK_MILLIS = 10;

    private final String cache;
    private final Permits permits;
    private final Permits.Account account;
    private final @Nullable Duration maxWaitForTurn;
    private final @Nullable Duration lease;
    private final Breaker breaker;
    private final KeyShares shares;
    private final Counters counters;
    private final UsualTime single = new UsualTime();
    private final UsualTime bulk = new UsualTime();
    private final AtomicInteger running = new AtomicInteger();

    /** A null duration follows the usual time of loads. */
    public LoadGate(
            String cache,
            Permits permits,
            @Nullable Duration maxWaitForTurn,
            @Nullable Duration lease,
            CircuitBreakerConfig breaker,
            boolean isOwedOnePermit,
            Counters counters) {
        account = new Permits.Account(isOwedOnePermit);
        this.cache = cache;
        this.permits = permits;
        this.maxWaitForTurn = maxWaitForTurn;
        this.lease = lease;
        this.breaker = new Breaker(cache, breaker);
        this.counters = counters;
        shares = new KeyShares(permits.limit());
    }

    public KeyShares shares() {
        return shares;
    }

    public int limit() {
        return permits.limit();
    }

    public int running() {
        return running.get();
    }

    public CircuitBreaker.State breakerState() {
        return breaker.state();
    }

    /** Returns after how long a load counts as hung. */
    public long lease() {
        return lease == null ? hungAfter() : lease.toNanos();
    }

    /** Returns how long a caller waits for a load, when it has another way to an answer. */
    public long patience() {
        return usual() == 0 ? FIRST_PATIENCE : Math.max(SHORTEST_PATIENCE, 2 * usual());
    }

    /** Returns whether this thread works for a load that has a permit, and so needs none. */
    public boolean isInsideLoad() {
        return Nesting.any(load -> load.gate().permits.equals(permits));
    }

    /** Returns whether this thread works for a load of this very key. */
    public boolean isInsideLoadOf(Object key) {
        return Nesting.any(load -> load.gate().equals(this) && load.keys().contains(key));
    }

    /**
     * Waits for a turn. By default that is for as long as the queue is moving.
     *
     * @throws CacheUnavailableException if there is none
     */
    public Admission enter(boolean holdsConnection, long atMost) {
        // The breaker comes first, so that while it is open nobody queues behind the slow loads that opened it.
        if (breaker.state() == CircuitBreaker.State.OPEN && !passesAtOnce()) {
            throw refused(Reason.BREAKER_OPEN);
        }
        if (isInsideLoad()) {
            return new Admission(null, breaker.tryPass());
        }
        var patience = maxWaitForTurn == null
                ? new Permits.Patience(Math.min(atMost, LONGEST_QUEUE), Math.max(lease(), hungAfter()), patience())
                : new Permits.Patience(Math.min(atMost, maxWaitForTurn.toNanos()), Long.MAX_VALUE, patience());
        Permits.Permit permit = null;
        try {
            permit = permits.acquire(account, holdsConnection, patience);
            if (permit == null) {
                throw refused(Reason.LIMIT_REACHED);
            }
            var admission = new Admission(permit, pass(holdsConnection, Math.min(patience.total(), hungAfter())));
            permit = null;
            return admission;
        } catch (InterruptedException e) {
            throw CacheUnavailableException.interrupted(cache);
        } finally {
            if (permit != null) {
                permits.release(permit);
            }
        }
    }

    /** Admits a load at once if there is room to spare, for a caller that has another way to an answer. */
    public @Nullable Admission tryEnterSpare() {
        if (!breaker.tryPass()) {
            return null;
        }
        Permits.Permit permit = permits.tryAcquireSpare(account);
        if (permit == null) {
            breaker.giveBack();
            return null;
        }
        return new Admission(permit, true);
    }

    public CacheUnavailableException refused(Reason reason) {
        counters.rejections.increment();
        return new CacheUnavailableException(cache, reason);
    }

    /** The right to run one load. */
    public final class Admission {
        private final Permits.@Nullable Permit permit;
        private final boolean passed;
        private UsualTime times = single;
        private long ticket;
        private long startedAt;

        private Admission(Permits.@Nullable Permit permit, boolean passed) {
            this.permit = permit;
            this.passed = passed;
        }

        public void begin(int keys) {
            counters.loads.increment();
            if (permit != null) {
                running.incrementAndGet();
            }
            times = keys == 1 ? single : bulk;
            ticket = times.begin();
            startedAt = System.nanoTime();
        }

        /**
         * Ends a load that has begun.
         *
         * @param keys what was loaded, to tell one bad row from many
         * @param telling false if its time says nothing of the database
         */
        public void end(Set<?> keys, @Nullable Throwable failure, boolean telling) {
            long now = System.nanoTime();
            long nanos = now - startedAt;
            counters.endedLoads.increment();
            counters.loadNanos.add(nanos);
            boolean recorded = false;
            try {
                long slowFrom = times.threshold(ticket);
                if (failure != null) {
                    counters.failedLoads.increment();
                    recorded = breaker.onFailure(keys, failure, nanos, slowFrom);
                } else if (telling) {
                    times.record(ticket, nanos, now);
                    breaker.onSuccess(keys, nanos, slowFrom);
                    recorded = true;
                }
            } finally {
                if (permit != null) {
                    running.decrementAndGet();
                }
                release(recorded);
            }
        }

        /** Gives back a right that was not used. */
        public void cancel() {
            release(false);
        }

        private void release(boolean recorded) {
            if (passed && !recorded) {
                breaker.giveBack();
            }
            if (permit != null) {
                permits.release(permit);
            }
        }
    }

    // Without its timer, which a user may turn off, the breaker leaves the open state only when asked.
    private boolean passesAtOnce() {
        boolean passes = breaker.tryPass();
        if (passes) {
            breaker.giveBack();
        }
        return passes;
    }

    /** Waits for the outcome of trial loads, unless they may be waiting for this caller's connection. */
    private boolean pass(boolean holdsConnection, long atMost) throws InterruptedException {
        long start = System.nanoTime();
        while (!breaker.tryPass()) {
            long waited = System.nanoTime() - start;
            CircuitBreaker.State state = breaker.state();
            if (state == CircuitBreaker.State.HALF_OPEN && holdsConnection && waited > patience()) {
                return false;
            }
            if (state == CircuitBreaker.State.OPEN || waited > atMost) {
                throw refused(Reason.BREAKER_OPEN);
            }
            Thread.sleep(TRIAL_CHECK_MILLIS);
        }
        return true;
    }

    private long hungAfter() {
        return Math.max(SHORTEST_DEFAULT_LEASE, 3 * usual());
    }

    private long usual() {
        return Math.max(single.usual(), bulk.usual());
    }
}
