package dev.cachelint.guard.thread;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Runs tasks in order of arrival, on at most so many of the {@linkplain Threads shared threads} at once. */
public final class Lane implements Executor {
    private final int width;
    private final Deque<Runnable> queue = new ArrayDeque<>();
    private final Set<Thread> threads = new HashSet<>();
    private int running;

    public Lane(int width) {
        this.width = width;
    }

    @Override
    public void execute(Runnable task) {
        synchronized (this) {
            if (running == width) {
                queue.add(task);
                return;
            }
            running++;
        }
        start(task);
    }

    public synchronized int queued() {
        return queue.size();
    }

    /** Takes back a task that has not begun. */
    public synchronized void withdraw(Runnable task) {
        queue.remove(task);
    }

    /** Drops what is queued, and interrupts only the tasks that do not end within the grace. */
    public synchronized void stop(Duration grace) {
        queue.clear();
        long deadline = System.nanoTime() + grace.toNanos();
        try {
            while (running > 0 && deadline - System.nanoTime() > 0) {
                NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.forEach(Thread::interrupt);
    }

    private void start(Runnable first) {
        try {
            Threads.SHARED.execute(() -> drain(first));
        } catch (RuntimeException | Error noThread) {
            synchronized (this) {
                running--;
            }
            throw noThread;
        }
    }

    private void drain(Runnable first) {
        Thread thread = Thread.currentThread();
        synchronized (this) {
            threads.add(thread);
        }
        for (Runnable task = first; task != null; task = next()) {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
            }
        }
    }

    private synchronized @Nullable Runnable next() {
        // An interrupt was meant for the task that has just ended.
        Thread.interrupted();
        if (queue.isEmpty()) {
            threads.remove(Thread.currentThread());
            running--;
            notifyAll();
        }
        return queue.poll();
    }
}
