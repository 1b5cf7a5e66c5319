package dev.cachelint.guard;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.runtime.Backoff;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A plan for {@link GuardedCache#warmUp}: which keys, in what order, and how fast. Immutable.
 *
 * <p>A batch is one bulk load, or without a bulk loader one load after the other. After each batch the warm-up rests for as long as the batch took, and at least the
 * pause, so it uses at most half of one connection and backs off as the loader slows.
 */
public final class WarmUp<K> {
    // Outlasts several of the breaker's open periods.
    private static final Backoff WHILE_REFUSED =
            Backoff.exponential().withMaxAttempts(Integer.MAX_VALUE).withMaxTime(Duration.ofSeconds(30));

    /** Fetches keys, and returns the failure of each that it could not. */
    interface Filler<K> {
        Map<K, Throwable> fill(List<K> keys) throws InterruptedException;
    }

    /** How far a warm-up has got. */
    public static final class Progress {
        private final int done;
        private final int failed;
        private final int total;
        private final Duration rest;

        private Progress(int done, int failed, int total, Duration rest) {
            this.done = done;
            this.failed = failed;
            this.total = total;
            this.rest = rest;
        }

        /** Returns how many keys have had their turn, the failed ones included. */
        public int done() {
            return done;
        }

        /** Returns for how many keys the loader threw. */
        public int failed() {
            return failed;
        }

        public int total() {
            return total;
        }

        /** Returns the time until the next batch; zero after the last. */
        public Duration rest() {
            return rest;
        }

        @Override
        public String toString() {
            return done + " of " + total + " keys, " + failed + " failed";
        }
    }

    private final List<K> keys;
    private final int batchSize;
    private final Duration pause;

    private WarmUp(List<K> keys, int batchSize, Duration pause) {
        this.keys = keys;
        this.batchSize = batchSize;
        this.pause = pause;
    }

    /** Returns a plan for keys that are already in order, in batches of 100 with pauses of at least 100 ms. */
    public static <K> WarmUp<K> inOrder(List<? extends K> hottestFirst) {
        return new WarmUp<>(List.copyOf(hottestFirst), 100, Duration.ofMillis(100));
    }

    /** Returns the same for keys with a score, such as yesterday's reads. The highest goes first. */
    public static <K> WarmUp<K> hottestFirst(Map<K, ? extends Number> scores) {
        Comparator<K> byScore = Comparator.comparingDouble(
                key -> requireNonNull(scores.get(key)).doubleValue());
        return inOrder(scores.keySet().stream().sorted(byScore.reversed()).toList());
    }

    /** Returns a copy with another batch size, at least 1, and another shortest pause. */
    public WarmUp<K> withBatches(int size, Duration pause) {
        return new WarmUp<>(keys, Checks.positive(size, "batch size"), Checks.notNegative(pause, "pause"));
    }

    Progress run(Filler<K> fetch, Consumer<? super Progress> listener) throws InterruptedException {
        var progress = new Progress(0, 0, keys.size(), Duration.ZERO);
        while (progress.done < keys.size()) {
            NANOSECONDS.sleep(progress.rest.toNanos());
            long start = System.nanoTime();
            int end = progress.done + Math.min(batchSize, keys.size() - progress.done);
            int failed = progress.failed + warm(keys.subList(progress.done, end), fetch);
            long rest = end == keys.size() ? 0 : Math.max(pause.toNanos(), System.nanoTime() - start);
            progress = new Progress(end, failed, keys.size(), Duration.ofNanos(rest));
            listener.accept(progress);
        }
        return progress;
    }

    /** Returns how many keys failed to load. */
    private int warm(List<K> batch, Filler<K> fetch) throws InterruptedException {
        Backoff.Attempts attempts = WHILE_REFUSED.start();
        List<K> left = batch;
        int failed = 0;
        while (!Thread.interrupted()) {
            Map<K, Throwable> failures = fetch.fill(left);
            List<K> refused = left.stream()
                    .filter(key -> failures.get(key) instanceof CacheUnavailableException)
                    .toList();
            failed += (int) failures.values().stream()
                    .filter(LoadFailedException.class::isInstance)
                    .count();
            if (refused.isEmpty()) {
                return failed;
            }
            if (refused.size() < left.size()) {
                attempts = WHILE_REFUSED.start();
            }
            if (!attempts.pause()) {
                throw (CacheUnavailableException) requireNonNull(failures.get(refused.get(0)));
            }
            left = refused;
        }
        throw new InterruptedException("Interrupted during a warm-up");
    }
}
