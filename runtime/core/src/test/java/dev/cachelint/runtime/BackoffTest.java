package dev.cachelint.runtime;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class BackoffTest {
    private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();
    private static final Backoff QUICK = Backoff.exponential().withDelays(ofMillis(1), ofMillis(1));
    private static final Backoff ENDLESS_PAUSE = Backoff.exponential().withDelays(FOREVER, FOREVER);

    private final AtomicInteger attempts = new AtomicInteger();

    @ParameterizedTest
    @CsvSource({"1,50", "2,100", "3,200", "5,800", "6,1000", "64,1000", "2147483647,1000"})
    void stepsDoubleUpToTheCapAndAreJittered(int failures, long step) {
        var delays = Stream.generate(() -> Backoff.exponential().delay(failures))
                .limit(1_000)
                .sorted()
                .toList();
        assertThat(delays.get(0)).isBetween(ofMillis(step / 2), ofMillis(step * 6 / 10));
        assertThat(delays.get(999)).isBetween(ofMillis(step * 9 / 10), ofMillis(step));
    }

    @Test
    void returnsTheFirstValue() throws InterruptedException {
        assertThat(QUICK.retry(() -> Optional.of(attempts.incrementAndGet()).filter(n -> n >= 3)))
                .contains(3);
    }

    @Test
    void attemptsAreLimited() throws InterruptedException {
        assertThat(QUICK.retry(this::fail)).isEmpty();
        assertThat(attempts.getAndSet(0)).isEqualTo(20);
        assertThat(ENDLESS_PAUSE.withMaxAttempts(1).withMaxTime(FOREVER).retry(this::fail))
                .isEmpty();
        assertThat(attempts).hasValue(1);
    }

    @Test
    void theDeadlineCutsAPauseShortForOneLastAttempt() throws InterruptedException {
        assertThat(ENDLESS_PAUSE.withMaxTime(ofMillis(500)).retry(this::fail)).isEmpty();
        assertThat(attempts.getAndSet(0)).isEqualTo(2);
        assertThat(QUICK.withMaxTime(Duration.ZERO).retry(this::fail)).isEmpty();
        assertThat(attempts).hasValue(1);
    }

    @Test
    void anInterruptEndsTheRetries() {
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> QUICK.retry(this::fail)).isInstanceOf(InterruptedException.class);

        FutureTask<Optional<String>> task =
                new FutureTask<>(() -> ENDLESS_PAUSE.withMaxTime(FOREVER).retry(this::fail));
        Thread sleeper = new Thread(task);
        sleeper.start();
        Await.until("it sleeps", () -> sleeper.getState() == Thread.State.TIMED_WAITING);
        sleeper.interrupt();
        assertThatThrownBy(task::get).hasCauseInstanceOf(InterruptedException.class);
    }

    @Test
    void refusesBadLimits() {
        assertThatIllegalArgumentException().isThrownBy(() -> QUICK.withMaxAttempts(0));
        assertThatIllegalArgumentException().isThrownBy(() -> QUICK.withMaxTime(ofMillis(-1)));
        assertThatIllegalArgumentException().isThrownBy(() -> QUICK.withDelays(Duration.ZERO, ofMillis(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> QUICK.withDelays(ofMillis(2), ofMillis(1)));
        assertThatIllegalArgumentException().isThrownBy(() -> QUICK.delay(0));
    }

    private Optional<String> fail() {
        attempts.incrementAndGet();
        return Optional.empty();
    }
}
