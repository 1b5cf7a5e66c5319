package dev.cachelint.guard.tiers;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.LoadFailedException;
import dev.cachelint.guard.local.LocalEntry;

/** How the fetch of a key ended for one caller. */
public sealed interface Answer<V> {
    record Served<V>(LocalEntry<V> entry, boolean stale) implements Answer<V> {}

    record Unserved<V>(Throwable failure) implements Answer<V> {
        /** Returns the failure anew, since it may be another thread's, whose stack tells this caller nothing. */
        public RuntimeException forCaller(String cache) {
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure instanceof CacheUnavailableException refusal) {
                var own = new CacheUnavailableException(cache, refusal.reason());
                own.initCause(refusal.getCause());
                return own;
            }
            return new LoadFailedException(String.valueOf(failure.getMessage()), requireNonNull(failure.getCause()));
        }
    }
}
