package dev.cachelint.boot.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.util.unit.DataSize;

/**
 * One cache's settings, or the defaults.
 *
 * @param ttl How long a value is fresh at most. Required, here or in the defaults.
 * @param spread The fraction of the TTL by which each entry's is shortened at most, or 0 for none. Defaults to 0.2.
 * @param missingTtl How long a null result is remembered at most. Defaults to the TTL.
 * @param staleFor How long after its TTL a value is served while one caller refreshes it. Defaults to zero.
 * @param localSize How many entries each instance keeps. Defaults to 10,000.
 * @param localBytes How much heap those entries take. Defaults to 1/32 of it.
 * @param localTtl How long a local entry is served without Redis, while the database is well. Defaults to a minute.
 * @param recheck After how long a local entry is compared with Redis, to see changes by programs without the guard. Defaults to 500 ms.
 * @param shareValues Whether callers share one instance of a value that could be changed. Defaults to false.
 * @param limit How many loads run at once in each instance. Defaults to 8.
 * @param limitWait How long one more load waits for its turn. By default, while loads keep ending.
 * @param lease How long others leave a key to the caller that is loading it. Defaults to 5 s, or thrice the usual load.
 * @param maxWait How long a caller waits for another's load before it loads for itself. Defaults to two leases.
 * @param redisTimeout After how much silence Redis counts as down. Defaults to 500 ms.
 * @param maxPendingInvalidations How many evictions are kept while Redis is down. One more clears the cache. Defaults to 100,000.
 * @param breakerSlowCall From what duration on a load is slow. Defaults to 1 s, or thrice the usual load.
 * @param breakerFailureRate The percentage of failed loads that opens the breaker. Defaults to 50.
 * @param breakerOpenFor How long an open breaker refuses loads. Defaults to 5 s.
 * @param oneRedis Whether a connection factory of your own gives every caller the same Redis database. Defaults to false, which refuses such a factory.
 */
public record CacheSettings(
        @Nullable Duration ttl,
        @Nullable Double spread,
        @Nullable Duration missingTtl,
        @Nullable Duration staleFor,
        @Nullable Integer localSize,
        @Nullable DataSize localBytes,
        @Nullable Duration localTtl,
        @Nullable Duration recheck,
        @Nullable Boolean shareValues,
        @Nullable Integer limit,
        @Nullable Duration limitWait,
        @Nullable Duration lease,
        @Nullable Duration maxWait,
        @Nullable Duration redisTimeout,
        @Nullable Integer maxPendingInvalidations,
        @Nullable Duration breakerSlowCall,
        @Nullable Float breakerFailureRate,
        @Nullable Duration breakerOpenFor,
        @Nullable Boolean oneRedis) {}
