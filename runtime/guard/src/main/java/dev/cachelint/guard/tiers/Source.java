package dev.cachelint.guard.tiers;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.BulkLoader;
import dev.cachelint.guard.Loader;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** A loader of either kind. One that is not bulk is given one key at a time. */
public record Source<K, V>(BulkLoader<K, ? extends V> loader, boolean isBulk) {
    public static <K, V> Source<K, V> of(Loader<? super K, ? extends V> loader) {
        requireNonNull(loader, "loader");
        BulkLoader<K, V> one = keys -> {
            K key = keys.iterator().next();
            V value = loader.load(key);
            return value == null ? Map.of() : Map.of(key, value);
        };
        return new Source<>(one, false);
    }

    public static <K, V> Source<K, V> ofBulk(BulkLoader<K, ? extends V> loader) {
        return new Source<>(requireNonNull(loader, "loader"), true);
    }

    Map<K, ? extends V> load(Set<K> keys) throws Exception {
        return requireNonNull(loader.loadAll(Collections.unmodifiableSet(keys)), "The bulk loader returned null");
    }
}
