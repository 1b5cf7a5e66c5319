package dev.cachelint.runtime;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Pauses between retries that double up to a cap, each drawn at random from the upper half of its step so that waiting
 * callers fall out of step. Attempts and time are always limited.
 *
 * <p>A {@code Backoff} is an immutable, thread-safe policy: keep it in a constant. Each {@code with} method returns a
 * changed copy, and throws {@link IllegalArgumentException} for a value outside the range that it states.
 */
public final class Backoff {
    private static final Backoff DEFAULT = new Backoff(
            TimeUnit.MILLISECONDS.toNanos(50), TimeUnit.SECONDS.toNanos(1), 20, TimeUnit.SECONDS.toNanos(10));

    private final long firstNanos;
    private final long capNanos;
    private final int maxAttempts;
    private final long maxNanos;

    private Backoff(long firstNanos, long capNanos, int maxAttempts, long maxNanos) {
        this.firstNanos = firstNanos;
        this.capNanos = capNanos;
        this.maxAttempts = maxAttempts;
        this.maxNanos = maxNanos;
    }

    /** Returns steps of 50, 100, 200 ms and so on up to 1 s, for at most 20 attempts and 10 s. */
    public static Backoff exponential() {
        return DEFAULT;
    }

    /** Sets the first step and the longest one. Both are at least 1 ms, and {@code cap} is at least {@code first}. */
    public Backoff withDelays(Duration first, Duration cap) {
        long firstStep = Durations.atLeastOneMilli(first, "first delay");
        long longestStep = Durations.atLeastOneMilli(cap, "cap");
        if (longestStep < firstStep) {
            throw new IllegalArgumentException("The cap, " + cap + ", is shorter than the first delay, " + first);
        }
        return new Backoff(firstStep, longestStep, maxAttempts, maxNanos);
    }

    /** Sets the limit on attempts, the first one included: at least 1. The limit on time still holds. */
    public Backoff withMaxAttempts(int attempts) {
        if (attempts < 1) {
            throw new IllegalArgumentException("There must be at least 1 attempt, but the limit was " + attempts);
        }
        return new Backoff(firstNanos, capNanos, attempts, maxNanos);
    }

    /**
     * Sets the time after which no pause goes on: zero or more. It includes the time that attempts take, but does not
     * cut one short. The limit on attempts still holds.
     */
    public Backoff withMaxTime(Duration time) {
        return new Backoff(firstNanos, capNanos, maxAttempts, Durations.notNegative(time, "time limit"));
    }

    /**
     * Draws the pause that follows a failed attempt, for callers that schedule their own retries. It applies no limit.
     *
     * @param failedAttempts how many attempts have failed so far: at least 1
     */
    public Duration delay(int failedAttempts) {
        if (failedAttempts < 1) {
            throw new IllegalArgumentException("Attempts count from 1, but got " + failedAttempts);
        }
        long step = (long) Math.min((double) capNanos, Math.scalb((double) firstNanos, failedAttempts - 1));
        return Duration.ofNanos(ThreadLocalRandom.current().nextLong(step / 2, step + 1));
    }

    /**
     * Calls {@code attempt} until it gives a value, pausing in between. An exception from it ends the retries.
     *
     * @return the first value, or empty once a limit is reached
     * @throws InterruptedException if the thread is interrupted before or during a pause
     */
    public <T> Optional<T> retry(Supplier<Optional<T>> attempt) throws InterruptedException {
        Attempts attempts = start();
        Optional<T> result;
        do {
            result = attempt.get();
        } while (!result.isPresent() && attempts.pause());
        return result;
    }

    /** Starts the clock for a loop of your own: {@code do { ... } while (attempts.pause());}. */
    public Attempts start() {
        return new Attempts();
    }

    /** The progress of one retry loop. Not thread-safe. */
    public final class Attempts {
        private final long startedAt = System.nanoTime();
        private int made = 1;

        private Attempts() {}

        /**
         * Sleeps after a failed attempt. The last pause is shortened so that the last attempt starts on the deadline.
         *
         * @return true to try again; false, at once, if a limit is reached
         * @throws InterruptedException if the thread is interrupted before or during the pause
         */
        public boolean pause() throws InterruptedException {
            if (Thread.interrupted()) {
                throw new InterruptedException("Interrupted between retries");
            }
            long left = maxNanos - (System.nanoTime() - startedAt);
            if (made >= maxAttempts || left <= 0) {
                return false;
            }
            TimeUnit.NANOSECONDS.sleep(Math.min(left, delay(made++).toNanos()));
            return true;
        }
    }
}
