package dev.cachelint.guard.thread;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;

/** The one pool of this process. Its threads are daemons, and end when idle; its users bound their own share. */
public final class Threads {
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    public static final Executor SHARED =
            new ThreadPoolExecutor(0, Integer.MAX_VALUE, 5, SECONDS, new SynchronousQueue<>(), Threads::newThread);

    private Threads() {}

    /** Is cheap enough for every hit, which a thread-local is not. */
    public static boolean isCurrent() {
        return Thread.currentThread() instanceof Worker;
    }

    private static final class Worker extends Thread {
        // Inherits no thread-local: the caller that happens to start a thread must not lend it its context.
        Worker(Runnable task) {
            super(null, task, "cache-lint-" + NUMBERS.incrementAndGet(), 0, false);
        }
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Worker(task);
        thread.setDaemon(true);
        return thread;
    }
}
