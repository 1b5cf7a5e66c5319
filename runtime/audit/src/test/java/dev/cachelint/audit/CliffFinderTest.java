package dev.cachelint.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CliffFinderTest {
    private final SplittableRandom random = new SplittableRandom(1);
    private final ExpiryTimeline timeline = new ExpiryTimeline();

    private void spread(int keys, double fromSecond, double seconds) {
        for (int i = 0; i < keys; i++) {
            timeline.add((long) ((fromSecond + random.nextDouble() * seconds) * 1000));
        }
    }

    private List<Cliff> cliffs() {
        return cliffs(OptionalInt.empty(), OptionalInt.empty());
    }

    private List<Cliff> cliffsAt(int rate) {
        return cliffs(OptionalInt.of(rate), OptionalInt.empty());
    }

    private List<Cliff> cliffs(OptionalInt rate, OptionalInt minKeys) {
        return CliffFinder.find(timeline, CliffThreshold.of(rate, minKeys), 1);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a fifth of an hour, 200000, 2880, 720",
        "a tenth on top of an hour, 200000, 3600, 360",
        "a tenth on top of ten minutes, 2000, 600, 60",
        "steady traffic, 100000, 5, 3595",
        "steady traffic above the default rate, 200000, 0, 60",
        "a young application's steady traffic, 200000, 603000, 1800",
        "counters that live for a second, 50000, 0.9, 1",
        "counters that live for two seconds, 50000, 0.9, 2",
        "the last moments of a spread, 5000, 0, 2",
        "too few keys, 999, 3600, 1",
        "a thousand keys in two seconds, 1000, 3600, 2",
        "seconds that pass the rate by chance, 686000, 2880, 720",
    })
    void staysQuietOn(String name, int keys, double from, double seconds) {
        spread(keys, from, seconds);

        assertThat(cliffs()).as(name).isEmpty();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "one instant, 1000, 3600.5, 0, 1",
        "an instant that is read on both sides of a second, 1000, 3599.98, 0.04, 1",
        "two seconds that touch three, 41200, 10800.9, 2, 2",
        "a cliff in half a minute, 5000, 30.7, 1, 1",
        "five seconds that are near, 200000, 95, 5, 5",
        "a wall that begins in three seconds, 200000, 3.4, 60, 60",
        "a tenth on top of a minute, 200000, 60.5, 6, 6",
        "a warm-up of half a minute, 100000, 3600.2, 30, 30",
        "just over the rate for ten minutes, 630000, 3000, 600, 600",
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
    void findsAWallOverQuietTraffic() {
        spread(12_000, 5, 595);
        spread(200_000, 540, 60);

        assertThat(cliffs()).singleElement().satisfies(wall -> {
            assertThat(wall.seconds()).isEqualTo(60);
            assertThat(wall.peak()).isBetween(3333L, 3700L);
        });
    }

    @Test
    void tellsCliffsFromEachOtherAndFromTheJitterAroundThem() {
        spread(600_000, 2880, 720);
        spread(3000, 2880, 1);
        spread(3000, 3000, 1);
        spread(9000, 3005, 1);

        assertThat(cliffs())
                .extracting(cliff -> cliff.first() / 1000, Cliff::seconds)
                .containsExactly(tuple(2880L, 1L), tuple(3000L, 1L), tuple(3005L, 1L));
    }

    @Test
    void thePresentLoadRaisesTheDefaultButNotTheUsersRate() {
        spread(600_000, 0, 200);
        spread(2000, 100, 1);
        spread(4000, 150, 1);

        assertThat(cliffs()).extracting(cliff -> cliff.first() / 1000).containsExactly(150L);
        assertThat(cliffsAt(4000)).extracting(cliff -> cliff.first() / 1000).containsExactly(100L, 150L);
        assertThat(cliffsAt(2000)).extracting(Cliff::seconds).containsExactly(199L);
        assertThat(cliffsAt(8000)).isEmpty();
    }

    @Test
    void aCliffThatIsUnderWayHidesNoLaterOne() {
        spread(200_000, 0, 5);
        spread(2000, 600, 1);

        assertThat(cliffs()).extracting(Cliff::keys).containsExactly(2000L);
    }

    @Test
    void aPauseInSteadyTrafficMakesNoCliffOfWhatFollows() {
        spread(200_000, 0, 100);
        spread(200_000, 130, 100);

        assertThat(cliffs()).isEmpty();
    }

    @Test
    void eitherLimitLowersTheOthersDefault() {
        spread(200, 600, 0);

        assertThat(cliffsAt(100)).hasSize(1);
        assertThat(cliffs(OptionalInt.empty(), OptionalInt.of(200))).hasSize(1);
        assertThat(cliffs(OptionalInt.of(100), OptionalInt.of(201))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 20, 25})
    void chanceMakesNoCliffHoweverLowTheRate(int rate) {
        spread(200_000, 100, 20_000);

        assertThat(cliffsAt(rate)).isEmpty();
    }
}
