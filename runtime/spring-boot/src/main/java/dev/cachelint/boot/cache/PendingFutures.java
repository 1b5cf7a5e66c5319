package dev.cachelint.boot.cache;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * The loads whose futures a thread has been given, and that have yet to complete. That thread may be the one to complete
 * them, as when it dispatches a batch, so it must not wait for their permits or their keys.
 */
final class PendingFutures {
    private static final int MOST = 1_000;
    private static final ThreadLocal<List<Load>> OF_THREAD = new ThreadLocal<>();

    private PendingFutures() {}

    static void add(Load load) {
        List<Load> loads = current();
        if (loads.isEmpty()) {
            loads = new ArrayList<>();
            OF_THREAD.set(loads);
        }
        // Some may never complete.
        if (loads.size() == MOST) {
            loads.remove(0);
        }
        loads.add(load);
    }

    static boolean any() {
        return !current().isEmpty();
    }

    static boolean anyOf(Guard guard, ByteBuffer key) {
        return current().stream().anyMatch(load -> load.isOf(guard, key));
    }

    private static List<Load> current() {
        List<Load> loads = OF_THREAD.get();
        if (loads != null && loads.removeIf(Load::hasEnded) && loads.isEmpty()) {
            OF_THREAD.remove();
        }
        return loads == null ? List.of() : loads;
    }
}
