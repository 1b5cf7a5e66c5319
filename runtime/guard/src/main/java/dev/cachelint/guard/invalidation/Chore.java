package dev.cachelint.guard.invalidation;

import dev.cachelint.guard.thread.Threads;
import java.util.concurrent.atomic.AtomicBoolean;

/** A background task that is asked for again and again, and never runs twice at once. */
final class Chore {
    private final Runnable task;
    private final AtomicBoolean running = new AtomicBoolean();

    Chore(Runnable task) {
        this.task = task;
    }

    void start() {
        if (!running.compareAndSet(false, true)) {
            return;
        }
        try {
            Threads.SHARED.execute(() -> {
                try {
                    task.run();
                } finally {
                    running.set(false);
                }
            });
        } catch (RuntimeException | Error noThread) {
            running.set(false);
            throw noThread;
        }
    }
}
