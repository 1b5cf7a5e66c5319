package dev.cachelint.guard;

import java.util.List;

/**
 * Invalidations did not reach Redis, and the cache will not try them again. Redis and other nodes may serve the old
 * values until they expire, unless the keys are invalidated again.
 */
public final class InvalidationLostException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int NAMED = 10;

    private final String[] keys;
    private final boolean everyKey;

    public InvalidationLostException(String cache, String why, List<String> keys, boolean everyKey) {
        super("The cache " + cache + " could not tell Redis of "
                + (everyKey ? "invalidateAll() and " : "") + keys.size() + " invalidation(s), and " + why + ": "
                + String.join(", ", keys.subList(0, Math.min(NAMED, keys.size())))
                + (keys.size() > NAMED ? ", ..." : ""));
        this.keys = keys.toArray(String[]::new);
        this.everyKey = everyKey;
    }

    /** Returns whether an invalidation of all keys is among the lost. */
    public boolean isEveryKey() {
        return everyKey;
    }

    /** Returns every lost key, as its {@link KeyFormat} writes it. */
    public List<String> keys() {
        return List.of(keys);
    }
}
