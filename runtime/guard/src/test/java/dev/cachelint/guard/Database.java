package dev.cachelint.guard;

import dev.cachelint.runtime.testing.Await;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** A loader that counts its calls, and can be held after it has read a row, or made to fail. */
final class Database implements Loader<String, String> {
    final Map<String, String> rows = new ConcurrentHashMap<>();
    final AtomicInteger loads = new AtomicInteger();
    final AtomicInteger running = new AtomicInteger();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    volatile boolean failing;
    volatile long delayMillis;
    private volatile CountDownLatch gate = new CountDownLatch(0);

    /** Holds every load that starts from now on, until the returned latch or {@link #release} lets it go. */
    CountDownLatch hold() {
        gate = new CountDownLatch(1);
        return gate;
    }

    /** Lets new loads through, while those that are held stay held. */
    void admitNewLoads() {
        gate = new CountDownLatch(0);
    }

    void release() {
        gate.countDown();
    }

    void awaitRunning(int count) {
        Await.until(count + " loads are running", () -> running.get() == count);
    }

    @Override
    public String load(String key) throws Exception {
        CountDownLatch held = gate;
        String row = rows.get(key);
        loads.incrementAndGet();
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        try {
            held.await();
            if (delayMillis > 0) {
                Thread.sleep(delayMillis);
            }
            if (failing) {
                throw new IOException("the database is down");
            }
            return row;
        } finally {
            running.decrementAndGet();
        }
    }
}
