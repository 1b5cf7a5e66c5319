package dev.cachelint.drill;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;

/** What happened to one shop: its queries second by second, and how its requests ended. */
final class Recording {
    static final Duration TOO_SLOW = Duration.ofMillis(250);

    private final AtomicIntegerArray queries;
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger failed = new AtomicInteger();
    private final AtomicInteger slow = new AtomicInteger();
    private volatile Long startedAt;

    Recording(Timeline timeline) {
        queries = new AtomicIntegerArray(timeline.seconds());
    }

    void start(long nanoTime) {
        startedAt = nanoTime;
    }

    boolean hasStarted() {
        return startedAt != null;
    }

    /** Counts a query when it is sent, whether or not it then gets a connection. */
    void query() {
        if (hasStarted()) {
            long second = NANOSECONDS.toSeconds(System.nanoTime() - startedAt);
            if (second < queries.length()) {
                queries.incrementAndGet((int) second);
            }
        }
    }

    /** Counts a request that has ended. Its time runs from when it was due, so waiting for a thread counts. */
    void request(long dueAt, boolean answered) {
        requests.incrementAndGet();
        if (!answered) {
            failed.incrementAndGet();
        } else if (System.nanoTime() - dueAt > TOO_SLOW.toNanos()) {
            slow.incrementAndGet();
        }
    }

    int requests() {
        return requests.get();
    }

    int[] queries() {
        return IntStream.range(0, queries.length()).map(queries::get).toArray();
    }

    int failed() {
        return failed.get();
    }

    int slow() {
        return slow.get();
    }
}
