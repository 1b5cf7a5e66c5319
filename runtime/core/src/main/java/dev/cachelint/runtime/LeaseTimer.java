package dev.cachelint.runtime;

import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The daemon threads behind renewals and loss notices. They start on demand and end when idle. */
final class LeaseTimer {
    private static final long IDLE_SECONDS = 5;

    // Tasks run apart from the clock, so that a renewal stuck on one server delays no other lease and no loss notice.
    static final Executor WORKERS = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), LeaseTimer::daemon);
    private static final ScheduledThreadPoolExecutor CLOCK = new ScheduledThreadPoolExecutor(1, LeaseTimer::daemon);

    static {
        CLOCK.setRemoveOnCancelPolicy(true);
        CLOCK.setKeepAliveTime(IDLE_SECONDS, TimeUnit.SECONDS);
        CLOCK.allowCoreThreadTimeOut(true);
    }

    private LeaseTimer() {}

    static Future<?> after(long nanos, Runnable task) {
        return CLOCK.schedule(() -> WORKERS.execute(task), nanos, TimeUnit.NANOSECONDS);
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "cache-lint-lease");
        thread.setDaemon(true);
        return thread;
    }
}
