package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.runtime.testing.Await;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitTest extends CacheFixture {
    @Test
    void aFullBulkheadRefusesAndTheFallbackIsMarkedAndNeverCached() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().limit(1, Duration.ZERO).fallback(key -> "no " + key));
        database.hold();
        Future<String> busy = inBackground(() -> read(cache, "other"));
        database.awaitRunning(1);

        Lookup<String> degraded = cache.get("7");

        assertThat(degraded.isFallback()).isTrue();
        assertThat(degraded.value()).contains("no 7");
        assertThat(entry("7")).startsWith("1:L:0000000000000:0000000000000:");
        assertThat(cache.stats().rejections()).isOne();
        assertThat(cache.stats().fallbacks()).isOne();
        assertThat(cache.stats().runningLoads()).isOne();
        database.release();
        busy.get();
        assertThat(cache.get("7").isFallback()).isFalse();
        assertThat(read(cache, "7")).isEqualTo("tea");
    }

    @Test
    void withoutAFallbackARefusalIsThrown() {
        var cache = node(patient().limit(1, Duration.ofMillis(10)));
        database.hold();
        Future<String> busy = inBackground(() -> read(cache, "other"));
        database.awaitRunning(1);

        assertUnavailable(cache, "7", Reason.LIMIT_REACHED);
        assertThat(busy).isNotDone();
    }

    @Test
    void failuresOpenTheBreaker() {
        var cache = node(patient().breaker(breaker -> breaker.waitDurationInOpenState(LONG)));

        failTenLoads(cache);

        assertUnavailable(cache, "7", Reason.BREAKER_OPEN);
        assertThat(database.loads).hasValue(10);
    }

    @Test
    void theBreakerClosesByItself() {
        var cache = node(patient().breaker(breaker -> breaker.waitDurationInOpenState(Duration.ofMillis(50))));
        failTenLoads(cache);

        database.failing = false;

        Await.until(
                "the breaker is closed",
                () -> read(cache, "key" + UUID.randomUUID()) == null
                        && cache.stats().breakerState() == CircuitBreaker.State.CLOSED);
    }

    @Test
    void slowLoadsOpenTheBreaker() {
        var cache = node(patient().breaker(breaker -> breaker.slowCallDurationThreshold(Duration.ofMillis(1))));
        database.delayMillis = 3;

        IntStream.range(0, 10).forEach(key -> read(cache, "key" + key));

        assertThat(cache.stats().breakerState()).isEqualTo(CircuitBreaker.State.OPEN);
    }

    @ParameterizedTest
    @CsvSource({"3, 1001, CLOSED", "4, 1001, OPEN", "10, 1000, CLOSED"})
    void byDefaultOverThirtyPercentSlowerThanASecondIsTooSlow(int slowCalls, long millis, CircuitBreaker.State state) {
        CircuitBreaker breaker = CircuitBreaker.of("test", LoadLimit.defaultBreaker());

        IntStream.range(0, 10).forEach(call -> breaker.onSuccess(call < slowCalls ? millis : 1, MILLISECONDS));

        assertThat(breaker.getState()).isEqualTo(state);
    }

    private void failTenLoads(GuardedCache<String, String> cache) {
        database.failing = true;
        for (int i = 0; i < 10; i++) {
            assertThatThrownBy(() -> cache.get("7")).isInstanceOf(LoadFailedException.class);
        }
        assertThat(cache.stats().breakerState()).isEqualTo(CircuitBreaker.State.OPEN);
    }
}
