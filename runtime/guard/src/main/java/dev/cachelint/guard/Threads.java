package dev.cachelint.guard;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;

/** Makes the cache's threads. They are daemons, and those of a pool end when idle. */
final class Threads {
    private Threads() {}

    static ThreadFactory named(String cache, String job) {
        return task -> {
            // Inherits no thread-local: the caller that happens to start a thread must not lend it its context.
            Thread thread = new Thread(null, task, "cache-lint-" + job + " " + cache, 0, false);
            thread.setDaemon(true);
            return thread;
        };
    }

    static ThreadPoolExecutor pool(String cache, String job, int threads, int queueSize) {
        var pool = new ThreadPoolExecutor(
                threads, threads, 30, SECONDS, new LinkedBlockingQueue<>(queueSize), named(cache, job));
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
