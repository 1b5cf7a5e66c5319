package dev.cachelint.runtime.caffeine;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JitteredExpiryTest {
    private final AtomicLong clock = new AtomicLong();

    @Test
    void entriesWrittenTogetherExpireAcrossTheWindowHoweverOftenTheyAreRead() {
        Cache<Integer, String> cache = cache(Duration.ofMinutes(100));
        IntStream.range(0, 10_000).forEach(key -> cache.put(key, "v"));

        assertThat(aliveAt(79, cache)).isEqualTo(10_000);
        assertThat(aliveAt(85, cache)).isBetween(7_100L, 7_900L);
        assertThat(aliveAt(95, cache)).isBetween(2_100L, 2_900L);
        assertThat(aliveAt(100, cache)).isZero();
    }

    @Test
    void aWriteStartsTheTimeAgain() {
        Cache<Integer, String> cache = cache(Duration.ofMinutes(100));
        cache.put(1, "old");
        assertThat(aliveAt(70, cache)).isEqualTo(1);
        cache.put(1, "new");
        assertThat(aliveAt(149, cache)).isEqualTo(1);
        assertThat(aliveAt(170, cache)).isZero();
    }

    @Test
    void aTtlTooLongForNanosecondsDoesNotWrapAround() {
        Cache<Integer, String> cache = cache(Duration.ofDays(Integer.MAX_VALUE));
        IntStream.range(0, 100).forEach(key -> cache.put(key, "v"));
        assertThat(aliveAt(1_000_000, cache)).isEqualTo(100);
    }

    private Cache<Integer, String> cache(Duration base) {
        return Caffeine.newBuilder()
                .ticker(clock::get)
                .executor(Runnable::run)
                .expireAfter(JitteredExpiry.afterWrite(Ttl.atMost(base)))
                .build();
    }

    private long aliveAt(int minute, Cache<Integer, String> cache) {
        clock.set(Duration.ofMinutes(minute).toNanos());
        return IntStream.range(0, 10_000)
                .filter(key -> cache.getIfPresent(key) != null)
                .count();
    }
}
