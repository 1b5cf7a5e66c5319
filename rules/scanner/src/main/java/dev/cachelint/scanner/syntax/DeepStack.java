package dev.cachelint.scanner.syntax;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;

/** Runs work that recurses over syntax. A long concatenation overflows the default stack. */
public final class DeepStack {
    private static final long BYTES = 256L << 20;

    private DeepStack() {}

    private static final class Deep extends Thread {
        Deep(Runnable work) {
            super(null, work, "cache-lint", BYTES);
            setDaemon(true);
        }
    }

    public static <T> T call(Supplier<T> work) {
        if (Thread.currentThread() instanceof Deep) {
            return work.get();
        }
        try {
            return CompletableFuture.supplyAsync(work, task -> new Deep(task).start())
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
