package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import io.github.resilience4j.circuitbreaker.CircuitBreaker.State;
import java.io.IOException;
import java.net.ConnectException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.dao.EmptyResultDataAccessException;

@Timeout(120)
class BreakerTest {
    private volatile Exception failure;
    private volatile long delayMillis;
    private final GuardedCacheBuilder<String, String> builder = CacheFixture.defaults();

    static Stream<Exception> faultsOfRows() {
        return Stream.of(
                new NoSuchElementException(),
                new RuntimeException("Product not found"),
                new IllegalArgumentException("No enum constant"),
                new EmptyResultDataAccessException(1),
                new IllegalStateException(new SQLException("Bad number", "22018")));
    }

    static Stream<Exception> anyFaults() {
        return Stream.of(new IllegalStateException(), new IOException(), new RuntimeException(new SQLException()));
    }

    @ParameterizedTest
    @MethodSource("faultsOfRows")
    void unknownIdsDoNotOpenIt(Exception fault) {
        assertThat(stateAfterFailures(fault, CacheFixture.keys(100))).isEqualTo(State.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("anyFaults")
    void oneBadRowDoesNotOpenIt(Exception fault) {
        assertThat(stateAfterFailures(fault, Collections.nCopies(100, "7"))).isEqualTo(State.CLOSED);
    }

    @Test
    void oneBadRowOnManyPagesDoesNotOpenIt() {
        var cache = builder.buildWithoutRedis(this::load);

        for (String key : CacheFixture.keys(50)) {
            assertThatThrownBy(() -> cache.getAll(List.of(key, "bad"), keys -> {
                        throw new SQLException();
                    }))
                    .isInstanceOf(LoadFailedException.class);
        }

        assertThat(cache.stats().breakerState()).isEqualTo(State.CLOSED);
    }

    @Test
    void tenFailuresOfNoKnownKindDoNotOpenIt() {
        assertThat(stateAfterFailures(new RuntimeException("Bad id"), CacheFixture.keys(10)))
                .isEqualTo(State.CLOSED);
    }

    @ParameterizedTest
    @MethodSource("anyFaults")
    void aDatabaseThatFailsForEveryKeyOpensIt(Exception fault) {
        assertThat(stateAfterFailures(fault, CacheFixture.keys(16))).isEqualTo(State.OPEN);
    }

    @Test
    void aDatabaseThatCannotBeReachedOpensItThroughOneKey() {
        assertThat(stateAfterFailures(new RuntimeException(new ConnectException()), Collections.nCopies(10, "7")))
                .isEqualTo(State.OPEN);
    }

    @Test
    void aDatabaseThatSlowsDownOpensIt() {
        var cache = builder.breaker(breaker -> breaker.waitDurationInOpenState(CacheFixture.LONG))
                .buildWithoutRedis(this::load);
        cache.getAll(CacheFixture.keys(15));
        delayMillis = 2_000;

        IntStream.range(0, 8).mapToObj(i -> cache.getAsync("slow" + i)).toList().forEach(CompletableFuture::join);

        CacheFixture.assertUnavailable(cache, "other", CacheUnavailableException.Reason.BREAKER_OPEN);
    }

    @Test
    void aThresholdThatTheUserSetsIsKept() {
        var cache = builder.breaker(breaker -> breaker.slowCallDurationThreshold(Duration.ofMillis(1)))
                .buildWithoutRedis(this::load);
        delayMillis = 3;

        cache.getAll(CacheFixture.keys(10));

        assertThat(cache.stats().breakerState()).isEqualTo(State.OPEN);
    }

    @Test
    void itLeavesTheOpenStateUnaskedAndItsTrialsRefuseNobody() {
        var cache = builder.breaker(breaker -> breaker.waitDurationInOpenState(Duration.ofMillis(50)))
                .buildWithoutRedis(this::load);
        fail(cache, new IOException(), CacheFixture.keys(10));

        Await.until("it is half open", () -> cache.stats().breakerState() == State.HALF_OPEN);

        failure = null;
        delayMillis = 50;
        IntStream.range(0, 30).mapToObj(i -> cache.getAsync("key" + i)).toList().forEach(CompletableFuture::join);
        assertThat(cache.stats().breakerState()).isEqualTo(State.CLOSED);
    }

    private State stateAfterFailures(Exception fault, List<String> keys) {
        var cache = builder.breaker(breaker -> breaker.waitDurationInOpenState(CacheFixture.LONG))
                .buildWithoutRedis(this::load);
        fail(cache, fault, keys);
        return cache.stats().breakerState();
    }

    private void fail(GuardedCache<String, String> cache, Exception fault, List<String> keys) {
        failure = fault;
        keys.forEach(key -> assertThatThrownBy(() -> cache.get(key))
                .isInstanceOfAny(LoadFailedException.class, CacheUnavailableException.class));
    }

    private String load(String key) throws Exception {
        Thread.sleep(delayMillis);
        if (failure != null) {
            throw failure;
        }
        return "tea";
    }
}
