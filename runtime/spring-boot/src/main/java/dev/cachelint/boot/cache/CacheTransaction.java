package dev.cachelint.boot.cache;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Holds back what one transaction does to guarded caches, until it has committed. */
final class CacheTransaction implements TransactionSynchronization {
    private static final ThreadLocal<CacheTransaction> CURRENT = new ThreadLocal<>();

    private final Map<Guard, PendingChanges> changes = new LinkedHashMap<>();
    private final long startedAt = TransactionStarts.oldest();

    private CacheTransaction() {}

    /** Returns this thread's pending changes to a cache, or null outside a transaction. */
    static @Nullable PendingChanges join(Guard guard) {
        if (!TransactionSynchronizationManager.isActualTransactionActive()
                || !TransactionSynchronizationManager.isSynchronizationActive()) {
            return null;
        }
        CacheTransaction current = CURRENT.get();
        if (current == null) {
            current = new CacheTransaction();
            TransactionSynchronizationManager.registerSynchronization(current);
            CURRENT.set(current);
        }
        long since = current.startedAt;
        return current.changes.computeIfAbsent(guard, unused -> new PendingChanges(guard, since));
    }

    /** Does the same, but returns null where there have been none. */
    static @Nullable PendingChanges find(Guard guard) {
        CacheTransaction current = CURRENT.get();
        return current == null ? null : current.changes.get(guard);
    }

    static void doubtCurrent() {
        CacheTransaction current = CURRENT.get();
        if (current != null) {
            current.changes.values().forEach(PendingChanges::doubt);
        }
    }

    // Before the application's own callbacks, which may read the cache.
    @Override
    public int getOrder() {
        return HIGHEST_PRECEDENCE;
    }

    @Override
    public void suspend() {
        CURRENT.remove();
    }

    @Override
    public void resume() {
        CURRENT.set(this);
    }

    @Override
    public void savepointRollback(Object savepoint) {
        changes.values().forEach(PendingChanges::doubt);
    }

    @Override
    public void afterCommit() {
        finish(PendingChanges::commit);
    }

    // One that was registered during afterCommit gets only this call.
    @Override
    public void afterCompletion(int status) {
        if (status == STATUS_UNKNOWN) {
            changes.values().forEach(PendingChanges::doubt);
        }
        finish(status == STATUS_ROLLED_BACK ? PendingChanges::discard : PendingChanges::commit);
    }

    private void finish(Consumer<PendingChanges> how) {
        if (equals(CURRENT.get())) {
            CURRENT.remove();
        }
        // One by one, so that afterCompletion takes up what a failure leaves.
        for (var each = changes.values().iterator(); each.hasNext(); ) {
            PendingChanges next = each.next();
            each.remove();
            how.accept(next);
        }
    }
}
