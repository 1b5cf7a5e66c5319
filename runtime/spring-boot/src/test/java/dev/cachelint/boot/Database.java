package dev.cachelint.boot;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/** Rows that several instances share. It counts its reads, which can be held after they have read, or made to fail. */
final class Database {
    final Map<Long, String> rows = new ConcurrentHashMap<>();
    final AtomicInteger loads = new AtomicInteger();
    final AtomicInteger running = new AtomicInteger();
    final AtomicInteger mostAtOnce = new AtomicInteger();
    final Set<Thread> readers = ConcurrentHashMap.newKeySet();
    volatile RuntimeException failure;
    volatile long delayMillis;
    volatile CountDownLatch gate = new CountDownLatch(0);

    String read(long id) {
        CountDownLatch held = gate;
        String row = rows.get(id);
        loads.incrementAndGet();
        readers.add(Thread.currentThread());
        mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
        try {
            held.await();
            Thread.sleep(delayMillis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        } finally {
            running.decrementAndGet();
        }
        if (failure != null) {
            throw failure;
        }
        return row;
    }
}
