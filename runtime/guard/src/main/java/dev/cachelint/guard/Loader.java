package dev.cachelint.guard;

import org.jspecify.annotations.Nullable;

/**
 * Reads one row from the database. It runs on the cache's threads, several at once, outside the caller's transaction and
 * with only the context that {@link GuardedCacheBuilder#carry(ThreadLocal)} carries.
 */
@FunctionalInterface
public interface Loader<K, V> {
    /** Returns the committed value, or null if there is no such row. */
    @Nullable
    V load(K key) throws Exception;
}
