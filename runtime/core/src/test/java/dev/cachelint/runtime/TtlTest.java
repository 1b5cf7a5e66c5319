package dev.cachelint.runtime;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofNanos;
import static java.time.Duration.ofSeconds;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TtlTest {
    private static final Duration HOUR = ofHours(1);

    @Test
    void eachFactoryGivesItsWindow() {
        assertWindow(Ttl.atMost(HOUR), ofMinutes(48), HOUR);
        assertWindow(Ttl.atMost(HOUR, 0.5), ofMinutes(30), HOUR);
        assertWindow(Ttl.atLeast(HOUR), HOUR, ofMinutes(72));
        assertWindow(Ttl.atLeast(HOUR, 0.5), HOUR, ofMinutes(90));
        assertWindow(Ttl.atLeast(HOUR, 2), HOUR, ofHours(3));
        assertWindow(Ttl.around(HOUR), ofMinutes(48), ofMinutes(72));
        assertWindow(Ttl.around(HOUR, 0.1), ofMinutes(54), ofMinutes(66));
        assertWindow(Ttl.exactly(HOUR), HOUR, HOUR);
    }

    @Test
    void theSmallestWindowsStayPositiveAndOnTheirSideOfTheBase() {
        assertWindow(Ttl.atMost(ofMillis(1), 0.99), ofMillis(1), ofMillis(1));
        assertWindow(Ttl.around(ofMillis(1), 0.99), ofMillis(1), ofMillis(2));
        assertWindow(Ttl.atMost(ofNanos(1_500_000)), ofMillis(1), ofMillis(1));
        assertWindow(Ttl.atLeast(ofNanos(1_500_000)), ofMillis(2), ofMillis(2));
    }

    @Test
    void drawsAreUniformAndReachBothEnds() {
        Ttl millis = Ttl.atMost(ofMillis(20));
        Ttl seconds = Ttl.atMost(ofSeconds(20));
        for (Stream<Long> draws : List.of(Stream.generate(millis::nextMillis), Stream.generate(seconds::nextSeconds))) {
            Map<Long, Long> counts = draws.limit(100_000).collect(groupingBy(draw -> draw, counting()));
            assertThat(counts).containsOnlyKeys(16L, 17L, 18L, 19L, 20L);
            // Eight standard deviations.
            assertThat(counts.values()).allSatisfy(count -> assertThat(count).isBetween(19_000L, 21_000L));
        }
    }

    @Test
    void secondsStayInsideTheWindowOrAreRefused() {
        assertThat(Stream.generate(Ttl.atMost(ofSeconds(7))::nextSeconds).limit(1_000))
                .containsOnly(6L, 7L);
        assertThat(Ttl.atMost(ofSeconds(1)).nextSeconds()).isEqualTo(1);
        for (Ttl ttl : List.of(Ttl.atMost(ofMillis(500)), Ttl.exactly(ofMillis(1_500)), Ttl.atLeast(ofMillis(1_100)))) {
            assertThatIllegalStateException().isThrownBy(ttl::nextSeconds).withMessageContaining("nextMillis()");
        }
    }

    @Test
    void refusesABadBase() {
        for (Duration base : List.of(Duration.ZERO, ofSeconds(-1), ofNanos(999_999), ofSeconds(Long.MIN_VALUE))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> Ttl.atMost(base))
                    .withMessageContaining("at least 1 ms");
            assertThatIllegalArgumentException().isThrownBy(() -> Ttl.exactly(base));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, -0.1, 1, 20, Double.NaN, Double.POSITIVE_INFINITY})
    void refusesABadSpread(double spread) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ttl.atMost(HOUR, spread))
                .withMessageContaining("spread");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ttl.around(HOUR, spread))
                .withMessageContaining("spread");
    }

    @Test
    void neverOverflows() {
        Duration longest = ofMillis(Long.MAX_VALUE / 2);
        assertThat(Ttl.atMost(longest).next()).isPositive().isLessThanOrEqualTo(longest);
        assertThat(Ttl.atMost(longest).nextSeconds()).isPositive();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ttl.atLeast(longest))
                .withMessageContaining("longer");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Ttl.atLeast(HOUR, 1e300))
                .withMessageContaining("longer");
        assertThatIllegalArgumentException().isThrownBy(() -> Ttl.atMost(ChronoUnit.FOREVER.getDuration()));
    }

    @Test
    void isAValue() {
        assertThat(Ttl.atMost(HOUR))
                .isEqualTo(Ttl.atLeast(ofMinutes(48), 0.25))
                .hasSameHashCodeAs(Ttl.atMost(HOUR))
                .isNotEqualTo(Ttl.exactly(HOUR))
                .hasToString("Ttl[2880000..3600000 ms]");
    }

    private static void assertWindow(Ttl ttl, Duration min, Duration max) {
        assertThat(List.of(ttl.min(), ttl.max())).containsExactly(min, max);
        assertThat(Stream.generate(ttl::next).limit(1_000))
                .allSatisfy(draw -> assertThat(draw).isBetween(min, max));
    }
}
