package dev.cachelint.guard;

import org.jspecify.annotations.Nullable;

/**
 * Reads one row from the database. It is called on callers' threads and on the cache's own, several at once, so it must
 * not depend on the calling thread's transaction or context.
 */
@FunctionalInterface
public interface Loader<K, V> {
    /** Returns the committed value, or null if there is no such row. */
    @Nullable
    V load(K key) throws Exception;
}
