package dev.cachelint.boot.health;

import dev.cachelint.boot.cache.Guard;
import dev.cachelint.boot.cache.Guards;
import dev.cachelint.guard.CacheStats;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.util.Map;
import java.util.TreeMap;

/**
 * A report for Actuator of either generation. It never asks Redis, and is never down: Actuator passes over a status that
 * it does not know when it judges the application.
 */
record GuardHealth(String status, Map<String, Object> details) {
    static GuardHealth ofCaches(Guards guards) {
        Map<String, Object> details = new TreeMap<>();
        boolean well = true;
        for (Guard guard : guards.all()) {
            CacheStats stats = guard.stats();
            well &= stats.isRedisUp() && stats.breakerState() != CircuitBreaker.State.OPEN;
            details.put(
                    guard.name(),
                    new TreeMap<>(Map.of(
                            "redisUp",
                            stats.isRedisUp(),
                            "breaker",
                            stats.breakerState().name(),
                            "pendingInvalidations",
                            stats.pendingInvalidations())));
        }
        return new GuardHealth(status(well), details);
    }

    static GuardHealth ofRedis(Guards guards) {
        return new GuardHealth(
                status(guards.all().stream().allMatch(guard -> guard.stats().isRedisUp())), Map.of());
    }

    private static String status(boolean well) {
        return well ? "UP" : "DEGRADED";
    }
}
