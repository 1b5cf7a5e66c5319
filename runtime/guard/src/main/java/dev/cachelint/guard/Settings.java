package dev.cachelint.guard;

import io.github.resilience4j.bulkhead.BulkheadConfig;
import io.github.resilience4j.circuitbreaker.CircuitBreakerConfig;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What a {@link GuardedCacheBuilder} has collected. */
record Settings<K, V>(
        String name,
        KeyFormat<K> keys,
        Codec<V> codec,
        Lifetimes lifetimes,
        int localSize,
        Duration lease,
        Duration maxWait,
        Duration redisTimeout,
        boolean directReads,
        BulkheadConfig bulkhead,
        CircuitBreakerConfig breaker,
        int refreshThreads,
        int refreshQueueSize,
        int maxPendingInvalidations,
        Predicate<? super K> mayExist,
        @Nullable Function<? super K, ? extends V> fallback) {}
