package dev.cachelint.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import dev.cachelint.runtime.Ttl;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * This process's entries, and the one fetch in flight for each key.
 *
 * <p>Only a key's registered flight may write its entry, and dropping the key unregisters the flight. So a fetch that
 * began before an invalidation neither leaves its value behind nor answers a caller that came after it.
 */
final class LocalTier<K, V> {
    /** A fetch that other callers can wait for. An empty result tells them to try for themselves. */
    record Flight<V>(
            Thread leader, long startedAt, int generation, CompletableFuture<Optional<LocalEntry<V>>> result) {}

    private static final ThreadLocal<Boolean> WRITING = ThreadLocal.withInitial(() -> false);

    private final Cache<K, LocalEntry<V>> entries;
    private final ConcurrentMap<K, Flight<V>> flights = new ConcurrentHashMap<>();
    private final AtomicInteger generation = new AtomicInteger();
    private final Ttl ttl;

    LocalTier(long maxSize, Ttl ttl) {
        this.ttl = ttl;
        entries = Caffeine.newBuilder()
                .maximumSize(maxSize)
                .executor(LocalTier::runUpkeep)
                .expireAfter(new Aging<K, V>())
                .build();
    }

    @Nullable
    LocalEntry<V> get(K key) {
        return entries.getIfPresent(key);
    }

    /** Reads without making the key look popular. */
    @Nullable
    LocalEntry<V> peek(K key) {
        LocalEntry<V> entry = entries.policy().getIfPresentQuietly(key);
        if (entry != null) {
            entry.ageTo(System.nanoTime());
        }
        return entry;
    }

    boolean isFresh(LocalEntry<V> entry) {
        return !entry.isAged() && isTrusted(entry);
    }

    boolean isTrusted(LocalEntry<?> entry) {
        return entry.generation == generation();
    }

    int generation() {
        return generation.get();
    }

    /** Marks every entry, and every fetch in flight, as one that may have missed an invalidation. */
    void distrustAll() {
        generation.incrementAndGet();
    }

    Iterator<Map.Entry<K, LocalEntry<V>>> iterator() {
        return entries.asMap().entrySet().iterator();
    }

    Flight<V> newFlight() {
        return new Flight<>(Thread.currentThread(), System.nanoTime(), generation(), new CompletableFuture<>());
    }

    /** Registers a flight and returns null, or returns the one that the key already has. */
    @Nullable
    Flight<V> register(K key, Flight<V> flight) {
        return flights.putIfAbsent(key, flight);
    }

    void unregister(K key, Flight<V> flight) {
        flights.remove(key, flight);
    }

    /** Ends a flight with a row, which is kept only if the flight is still registered. */
    LocalEntry<V> land(K key, Flight<V> flight, Row<V> row) {
        var entry = new LocalEntry<>(row, ttl.nextMillis(), flight.generation());
        flights.computeIfPresent(key, (unused, registered) -> {
            if (!registered.equals(flight)) {
                return registered;
            }
            if (row.usableMillis() > 0) {
                put(key, entry);
            }
            return null;
        });
        return entry;
    }

    void drop(K key) {
        flights.compute(key, (unused, flight) -> {
            entries.invalidate(key);
            return null;
        });
    }

    void clear() {
        flights.clear();
        entries.invalidateAll();
    }

    private void put(K key, LocalEntry<V> entry) {
        WRITING.set(true);
        try {
            entries.put(key, entry);
        } finally {
            WRITING.set(false);
        }
    }

    // Caffeine tidies up after every write, where waking a thread would cost a Redis hit more than the work does. It
    // also does so after a run of reads, where the work would double the cost of a local hit.
    private static void runUpkeep(Runnable upkeep) {
        if (WRITING.get()) {
            upkeep.run();
        } else {
            ForkJoinPool.commonPool().execute(upkeep);
        }
    }

    private static final class Aging<K, V> implements Expiry<K, LocalEntry<V>> {
        @Override
        public long expireAfterCreate(K key, LocalEntry<V> entry, long now) {
            return Math.max(0, entry.expiresAt - now);
        }

        @Override
        public long expireAfterUpdate(K key, LocalEntry<V> entry, long now, long remaining) {
            return expireAfterCreate(key, entry, now);
        }

        // Caffeine has just read the clock. A second reading would be the dearest part of a hit.
        @Override
        public long expireAfterRead(K key, LocalEntry<V> entry, long now, long remaining) {
            entry.ageTo(now);
            return remaining;
        }
    }
}
