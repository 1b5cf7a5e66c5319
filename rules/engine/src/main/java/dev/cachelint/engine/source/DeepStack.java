package dev.cachelint.engine.source;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;

/** Threads with room for the deepest trees that the front ends let through. */
public final class DeepStack {
    private static final long STACK_BYTES = 512L << 20;

    private DeepStack() {}

    private static final class Deep extends Thread {
        Deep(Runnable work) {
            super(null, work, "cache-lint-analysis", STACK_BYTES);
            setDaemon(true);
        }
    }

    public static <T> T call(Supplier<T> work) {
        return Thread.currentThread() instanceof Deep ? work.get() : await(start(work::get));
    }

    public static <T> FutureTask<T> start(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Deep(task).start();
        return task;
    }

    public static <T> T await(FutureTask<T> task) {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("The analysis was interrupted", e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        }
    }
}
