package dev.cachelint.guard.thread;

import java.util.function.BooleanSupplier;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Tells whether Spring has bound a transaction, a session or a connection to the current thread. */
public final class SpringTransactions {
    private static final String MANAGER = "org.springframework.transaction.support.TransactionSynchronizationManager";

    private SpringTransactions() {}

    /** Returns the test, which is always false without Spring on the classpath. */
    public static BooleanSupplier test() {
        try {
            Class.forName(MANAGER, false, SpringTransactions.class.getClassLoader());
            return SpringTransactions::isActive;
        } catch (ClassNotFoundException | LinkageError absent) {
            return () -> false;
        }
    }

    // A session that is open for a whole request keeps its connection between transactions.
    private static boolean isActive() {
        return TransactionSynchronizationManager.isActualTransactionActive()
                || !TransactionSynchronizationManager.getResourceMap().isEmpty();
    }
}
