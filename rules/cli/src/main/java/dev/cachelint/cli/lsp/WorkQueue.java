package dev.cachelint.cli.lsp;

import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/**
 * The server's one thread of work. Changes are taken in order, and nothing is worked out for a state that a waiting
 * change is about to replace: long work asks {@link #isOvertaken}, and gives up with a {@link CancellationException}.
 */
final class WorkQueue implements AutoCloseable {
    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread worker = new Thread(work, "cache-lint-lsp");
        worker.setDaemon(true);
        return worker;
    });
    private final AtomicInteger waitingChanges = new AtomicInteger();

    boolean isOvertaken() {
        return waitingChanges.get() > 0;
    }

    /** Only the last change of a burst is followed by its refresh, so typing needs no timer. */
    void change(Runnable change, Runnable refresh) {
        // Under the lock, a request that was overtaken cannot queue again before the change that overtook it.
        synchronized (this) {
            waitingChanges.incrementAndGet();
            thread.execute(() -> {
                waitingChanges.decrementAndGet();
                change.run();
                finishes(refresh);
            });
        }
    }

    /** A request that is overtaken starts again behind the change. One that the editor has cancelled is dropped. */
    <T> CompletableFuture<T> request(Supplier<T> work) {
        CompletableFuture<T> reply = new CompletableFuture<>();
        enqueue(work, reply);
        return reply;
    }

    private synchronized <T> void enqueue(Supplier<T> work, CompletableFuture<T> reply) {
        thread.execute(() -> {
            try {
                if (!reply.isDone() && !finishes(() -> reply.complete(work.get()))) {
                    enqueue(work, reply);
                }
            } catch (RuntimeException | Error e) {
                reply.completeExceptionally(e);
            }
        });
    }

    private boolean finishes(Runnable work) {
        if (isOvertaken()) {
            return false;
        }
        try {
            work.run();
            return true;
        } catch (CancellationException e) {
            return false;
        }
    }

    @Override
    public void close() {
        // As if overtaken, so that running work gives up and waiting work is dropped.
        waitingChanges.incrementAndGet();
        thread.shutdown();
    }
}
