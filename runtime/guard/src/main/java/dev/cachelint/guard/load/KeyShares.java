package dev.cachelint.guard.load;

import java.util.HashMap;
import java.util.Map;

/** Keeps one key whose query hangs from taking every permit. */
public final class KeyShares {
    private record Share(int loads, long movedAt) {}

    private final int most;
    private final Map<Object, Share> shares = new HashMap<>();

    KeyShares(int limit) {
        most = (limit + 1) / 2;
    }

    /**
     * Counts a load of the key, unless it has half of the permits already.
     *
     * @param hungAfter it may have more, until none of its loads has ended for so many nanoseconds
     */
    public synchronized boolean tryTake(Object key, long hungAfter) {
        long now = System.nanoTime();
        Share share = shares.getOrDefault(key, new Share(0, now));
        if (share.loads >= most && now - share.movedAt >= hungAfter) {
            return false;
        }
        shares.put(key, new Share(share.loads + 1, share.movedAt));
        return true;
    }

    public synchronized void giveBack(Object key, boolean loaded) {
        shares.computeIfPresent(
                key,
                (unused, share) -> share.loads == 1
                        ? null
                        : new Share(share.loads - 1, loaded ? System.nanoTime() : share.movedAt));
    }
}
