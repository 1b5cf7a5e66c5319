package dev.cachelint.guard.load;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.GuardedCache;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;

/** Resilience4j's breaker, told only of what speaks against the database, and not against one row. */
public final class Breaker {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    // Stands for "slow by this cache's usual time". No user would choose it.
    private static final Duration ADAPTIVE = Duration.ofNanos(UsualTime.NEVER_SLOW_BELOW + 1);
    // So many keys must fail for no known reason, with no success between, before the database is blamed.
    private static final int SUSPICIOUS_RUN = 16;
    private static final int MOST_BLAMED = 10_000;

    private final String cache;
    private final CircuitBreaker breaker;
    private final boolean adaptive;
    // Each failing key counts once, until it loads or the state changes.
    private final Set<Object> blamed = new HashSet<>();
    private int unexplainedRun;
    private volatile boolean stateChanged;
    private volatile String lastFailure = "none";

    Breaker(String cache, CircuitBreakerConfig config) {
        this.cache = cache;
        adaptive = config.getSlowCallDurationThreshold().equals(ADAPTIVE);
        breaker = CircuitBreaker.of(cache, config);
        breaker.getEventPublisher().onStateTransition(event -> report(event.getStateTransition()));
    }

    public static CircuitBreakerConfig defaults() {
        return CircuitBreakerConfig.custom()
                .slidingWindowSize(50)
                .minimumNumberOfCalls(10)
                .failureRateThreshold(50)
                .slowCallDurationThreshold(ADAPTIVE)
                // Resilience4j opens at the threshold; this opens over 30%.
                .slowCallRateThreshold(Math.nextUp(30f))
                .waitDurationInOpenState(Duration.ofSeconds(5))
                // Or it would show as open until the next miss.
                .automaticTransitionFromOpenToHalfOpenEnabled(true)
                .permittedNumberOfCallsInHalfOpenState(5)
                .build();
    }

    CircuitBreaker.State state() {
        return breaker.getState();
    }

    boolean tryPass() {
        return breaker.tryAcquirePermission();
    }

    void giveBack() {
        breaker.releasePermission();
    }

    void onSuccess(Set<?> keys, long nanos, long slowFrom) {
        synchronized (this) {
            keys.forEach(blamed::remove);
            unexplainedRun = 0;
        }
        breaker.onSuccess(scaled(nanos, slowFrom), NANOSECONDS);
    }

    /** Returns false if the failure says nothing of the database, and was not recorded. */
    boolean onFailure(Set<?> keys, Throwable failure, long nanos, long slowFrom) {
        int count = weigh(keys, Blame.of(failure));
        if (count > 0) {
            lastFailure = failure.toString();
        }
        for (int i = 0; i < count; i++) {
            breaker.onError(scaled(nanos, slowFrom), NANOSECONDS, failure);
        }
        return count > 0;
    }

    /** Returns as how many failures this one counts. */
    private synchronized int weigh(Set<?> keys, Blame kind) {
        if (stateChanged || blamed.size() >= MOST_BLAMED) {
            stateChanged = false;
            blamed.clear();
        }
        return switch (kind) {
            case ROW -> 0;
            case CONNECTION -> 1;
            case QUERY -> blame(keys) ? 1 : 0;
            case UNKNOWN -> {
                if (!blame(keys)) {
                    yield 0;
                }
                if (unexplainedRun == SUSPICIOUS_RUN) {
                    yield 1;
                }
                yield ++unexplainedRun == SUSPICIOUS_RUN ? SUSPICIOUS_RUN : 0;
            }
        };
    }

    /** Returns false if one of the keys has failed before, and so may be the whole cause. */
    private boolean blame(Set<?> keys) {
        return keys.stream().noneMatch(blamed::contains) && blamed.addAll(keys);
    }

    private long scaled(long nanos, long slowFrom) {
        return adaptive ? (long) (nanos * ((double) ADAPTIVE.toNanos() / slowFrom)) : nanos;
    }

    // Once for a whole bad spell, and not for each trial that fails.
    private void report(CircuitBreaker.StateTransition change) {
        stateChanged = true;
        if (change == CircuitBreaker.StateTransition.CLOSED_TO_OPEN) {
            CircuitBreaker.Metrics recent = breaker.getMetrics();
            int failed = recent.getNumberOfFailedCalls();
            LOG.log(
                    Level.WARNING,
                    "The cache " + cache + " opens its breaker, and refuses loads: of the last "
                            + recent.getNumberOfBufferedCalls() + ", " + recent.getNumberOfSlowCalls()
                            + " were slow and " + failed + " failed"
                            + (failed > 0 ? ", lastly with " + lastFailure : ""));
        } else if (change.getToState() == CircuitBreaker.State.CLOSED) {
            LOG.log(Level.INFO, "The cache " + cache + " closes its breaker: its trial loads succeeded");
        }
    }
}
