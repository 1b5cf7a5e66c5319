package dev.cachelint.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliffFinderTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final ExpiryTimeline timeline = new ExpiryTimeline();

    private void spread(int keys, double fromSecond, double seconds) {
        for (int i = 0; i < keys; i++) {
            timeline.add((long) ((fromSecond + random.nextDouble() * seconds) * 1000));
        }
    }

    private List<Cliff> cliffs() {
        return new CliffFinder(1000, 1).in(timeline);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a fifth of an hour, 200000, 2880, 720",
        "a tenth on top of an hour, 200000, 3600, 360",
        "a tenth on top of a minute, 200000, 60.5, 6",
        "a fifth of a minute, 200000, 48, 12",
        "a tenth on top of ten minutes, 2000, 600, 60",
        "a fixed TTL under steady traffic, 200000, 0, 60",
        "counters that live for a second, 50000, 0.5, 1",
        "the last moments of a spread, 5000, 0, 2",
        "too few keys, 999, 3600, 1",
        "too slow to hurt, 20000, 86400, 600",
    })
    void staysQuietOn(String name, int keys, double from, double seconds) {
        spread(keys, from, seconds);

        assertThat(cliffs()).as(name).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one instant, 1000, 3600.5, 0, 1",
        "two seconds that touch three, 41200, 10800.9, 2, 2",
        "a cliff in half a minute, 5000, 30.7, 1, 1",
        "a warm-up of half a minute, 100000, 3600.2, 30, 30",
        "a warm-up of five minutes for a day, 200000, 86400, 300, 300",
        "jitter of a minute on a day, 50000, 86400, 60, 60",
        "a month away, 2000, 2592000.5, 1, 1",
    })
    void measures(String name, int keys, double from, double seconds, long width) {
        spread(keys, from, seconds);

        assertThat(cliffs())
                .as(name)
                .extracting(Cliff::keys, Cliff::seconds)
                .containsExactly(tuple((long) keys, width));
    }

    @Test
    void tellsCliffsFromEachOtherAndFromTheJitterAroundThem() {
        spread(200_000, 2880, 720);
        spread(3000, 2880, 1);
        spread(3000, 3000, 1);
        spread(9000, 3030, 1);

        assertThat(cliffs()).extracting(cliff -> cliff.first() / 1000).containsExactly(2880L, 3000L, 3030L);
    }

    @Test
    void chanceMakesNoCliffHoweverLowTheLimit() {
        spread(200_000, 100, 20_000);

        assertThat(new CliffFinder(20, 1).in(timeline)).isEmpty();
    }
}
