package dev.cachelint.guard.load;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UsualTimeTest {
    private final UsualTime time = new UsualTime();
    private long now = System.nanoTime();

    @Test
    void slownessBecomesUsualOnlyAfterAMinute() {
        load(20, 1);
        assertThat(time.threshold(time.begin())).isEqualTo(SECONDS.toNanos(3));

        load(10, 5);
        assertThat(time.threshold(time.begin())).isEqualTo(SECONDS.toNanos(3));

        load(10, 5);
        assertThat(time.threshold(time.begin())).isEqualTo(SECONDS.toNanos(15));
    }

    private void load(int times, long seconds) {
        for (int i = 0; i < times; i++) {
            now += SECONDS.toNanos(seconds);
            time.record(time.begin(), SECONDS.toNanos(seconds), now);
        }
    }
}
