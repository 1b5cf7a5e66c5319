package dev.cachelint.guard;

import org.jspecify.annotations.Nullable;

/**
 * A value, or the knowledge that there is none, on its way between tiers.
 *
 * @param freshMillis how long from now it is fresh; zero or less if it is stale
 * @param usableMillis how long from now it may be served at all; zero or less if it must not be kept
 */
record Row<V>(@Nullable V value, long freshMillis, long usableMillis) {
    /** Returns a row for the callers that are waiting now, and no others. */
    Row<V> notToKeep() {
        return new Row<>(value, freshMillis, 0);
    }
}
