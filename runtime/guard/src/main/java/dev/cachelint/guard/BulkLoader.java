package dev.cachelint.guard;

import java.util.Map;
import java.util.Set;

/** Reads many rows in one query. It runs where a {@link Loader} does. */
@FunctionalInterface
public interface BulkLoader<K, V> {
    /** Returns the committed values. A key that is left out has no row; one that was not asked for is passed over. */
    Map<K, V> loadAll(Set<K> keys) throws Exception;
}
