package dev.cachelint.guard.thread;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What a task takes along from its caller's thread: the class loader, and whatever the user's carriers capture. */
public record Context(List<UnaryOperator<Runnable>> carriers) {
    /** Captures the context of this thread. The result runs the task within it, once, on any thread. */
    public <T extends @Nullable Object> Callable<T> bind(Callable<T> task) {
        FutureTask<T> result = new FutureTask<>(task);
        Runnable carried = result;
        for (UnaryOperator<Runnable> carrier : carriers) {
            carried = requireNonNull(carrier.apply(carried), "A carrier of context returned null");
        }
        Runnable outermost = carried;
        ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
        return () -> {
            runWith(classLoader, outermost);
            if (!result.isDone()) {
                throw new IllegalStateException("A carrier of context did not run its task");
            }
            try {
                return result.get();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw e.getCause() instanceof Exception cause ? cause : e;
            }
        };
    }

    /** Returns a carrier of one variable. */
    public static <T extends @Nullable Object> UnaryOperator<Runnable> carrierOf(ThreadLocal<T> variable) {
        return task -> {
            T value = variable.get();
            return () -> {
                variable.set(value);
                try {
                    task.run();
                } finally {
                    variable.remove();
                }
            };
        };
    }

    private static void runWith(@Nullable ClassLoader classLoader, Runnable task) {
        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        thread.setContextClassLoader(classLoader);
        try {
            task.run();
        } finally {
            thread.setContextClassLoader(before);
        }
    }
}
