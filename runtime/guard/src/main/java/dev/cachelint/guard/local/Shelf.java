package dev.cachelint.guard.local;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.Ticker;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ForkJoinPool;

/** The local tier's entries and flights, which are all dropped at once by taking a new shelf. */
final class Shelf<K, V> {
    // The weight of an entry that is no larger than its even share of the bytes.
    private static final int UNIT = 64;
    private static final int ENTRY_OVERHEAD_BYTES = 200;
    private static final ThreadLocal<Boolean> WRITING = ThreadLocal.withInitial(() -> false);

    final Cache<K, LocalEntry<V>> entries;
    final ConcurrentMap<K, Flight<K, V>> flights = new ConcurrentHashMap<>();

    Shelf(int maxEntries, long maxBytes, Ticker clock) {
        long capacity = (long) maxEntries * UNIT;
        double weightOfByte = (double) capacity / maxBytes;
        entries = Caffeine.newBuilder()
                .maximumWeight(capacity)
                .<K, LocalEntry<V>>weigher((key, entry) ->
                        (int) Math.max(UNIT, Math.ceil((entry.content.bytes() + ENTRY_OVERHEAD_BYTES) * weightOfByte)))
                .executor(Shelf::runUpkeep)
                .ticker(clock)
                .expireAfter(new Aging<K, V>())
                .build();
    }

    void put(K key, LocalEntry<V> entry) {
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
            return Math.max(0, entry.usableUntil - now);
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
