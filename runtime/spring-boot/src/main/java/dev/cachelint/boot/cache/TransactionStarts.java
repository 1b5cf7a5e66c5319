package dev.cachelint.boot.cache;

import java.time.Duration;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.TransactionExecution;
import org.springframework.transaction.TransactionExecutionListener;

/** Notes when each thread's transactions begin, which is as old as their snapshots can be. */
final class TransactionStarts implements TransactionExecutionListener {
    // For a transaction manager that is no bean, and so cannot be listened to.
    private static final Duration ASSUMED_AGE = Duration.ofMinutes(5);
    private static final ThreadLocal<IdentityHashMap<TransactionExecution, Long>> OPEN = new ThreadLocal<>();

    /** Returns the {@link System#nanoTime()} before this thread's oldest open transaction. */
    static long oldest() {
        IdentityHashMap<TransactionExecution, Long> open = OPEN.get();
        long now = System.nanoTime();
        return now
                - (open == null
                        ? ASSUMED_AGE.toNanos()
                        : open.values().stream()
                                .mapToLong(start -> now - start)
                                .max()
                                .orElseThrow());
    }

    @Override
    public void beforeBegin(TransactionExecution transaction) {
        IdentityHashMap<TransactionExecution, Long> open = OPEN.get();
        if (open == null) {
            open = new IdentityHashMap<>(2);
            OPEN.set(open);
        }
        open.put(transaction, System.nanoTime());
    }

    @Override
    public void afterBegin(TransactionExecution transaction, @Nullable Throwable failure) {
        if (failure != null) {
            end(transaction);
        }
    }

    @Override
    public void afterCommit(TransactionExecution transaction, @Nullable Throwable failure) {
        end(transaction);
    }

    @Override
    public void afterRollback(TransactionExecution transaction, @Nullable Throwable failure) {
        if (transaction.isNested()) {
            // Before Spring 6.2, a synchronization is not told of this.
            CacheTransaction.doubtCurrent();
        }
        end(transaction);
    }

    private static void end(TransactionExecution transaction) {
        IdentityHashMap<TransactionExecution, Long> open = OPEN.get();
        if (open != null && open.remove(transaction) != null && open.isEmpty()) {
            OPEN.remove();
        }
    }
}
