package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import io.github.resilience4j.bulkhead.Bulkhead;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The only way to the loader: through a breaker, then a bulkhead. */
final class LoadLimit<K, V> {
    private final String cache;
    private final Loader<? super K, ? extends V> loader;
    private final CircuitBreaker breaker;
    private final Bulkhead bulkhead;
    private final Counters counters;

    LoadLimit(Settings<K, V> settings, Loader<? super K, ? extends V> loader, Counters counters) {
        cache = settings.name();
        breaker = CircuitBreaker.of(cache, settings.breaker());
        bulkhead = Bulkhead.of(cache, settings.bulkhead());
        this.loader = loader;
        this.counters = counters;
    }

    static CircuitBreakerConfig defaultBreaker() {
        return CircuitBreakerConfig.custom()
                .slidingWindowSize(50)
                .minimumNumberOfCalls(10)
                .failureRateThreshold(50)
                .slowCallDurationThreshold(Duration.ofSeconds(1))
                // Resilience4j opens at the threshold; this opens over 30%.
                .slowCallRateThreshold(Math.nextUp(30f))
                .waitDurationInOpenState(Duration.ofSeconds(5))
                .permittedNumberOfCallsInHalfOpenState(5)
                .build();
    }

    @Nullable
    V load(K key) {
        // The breaker comes first, so that while it is open nobody queues behind the slow loads that opened it.
        if (!breaker.tryAcquirePermission()) {
            throw rejected(Reason.BREAKER_OPEN);
        }
        if (!bulkhead.tryAcquirePermission()) {
            breaker.releasePermission();
            throw Thread.currentThread().isInterrupted()
                    ? CacheUnavailableException.interrupted(cache)
                    : rejected(Reason.LIMIT_REACHED);
        }
        try {
            return callLoader(key);
        } finally {
            bulkhead.onComplete();
        }
    }

    int running() {
        Bulkhead.Metrics metrics = bulkhead.getMetrics();
        return metrics.getMaxAllowedConcurrentCalls() - metrics.getAvailableConcurrentCalls();
    }

    CircuitBreaker.State breakerState() {
        return breaker.getState();
    }

    private @Nullable V callLoader(K key) {
        counters.loads.increment();
        long start = System.nanoTime();
        V value;
        try {
            value = loader.load(key);
        } catch (Exception | Error e) {
            // One caller's cancellation says nothing of the database.
            if (e instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
                breaker.releasePermission();
                var interrupted = CacheUnavailableException.interrupted(cache);
                interrupted.initCause(e);
                throw interrupted;
            }
            counters.failedLoads.increment();
            breaker.onError(System.nanoTime() - start, NANOSECONDS, e);
            if (e instanceof Error error) {
                throw error;
            }
            throw new LoadFailedException("The cache " + cache + " failed to load " + key + ": " + e, e);
        }
        breaker.onSuccess(System.nanoTime() - start, NANOSECONDS);
        return value;
    }

    private CacheUnavailableException rejected(Reason reason) {
        counters.rejections.increment();
        return new CacheUnavailableException(cache, reason);
    }
}
