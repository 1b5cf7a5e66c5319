package dev.cachelint.guard.invalidation;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.InvalidationLostException;
import dev.cachelint.guard.redis.RedisLink;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.runtime.Backoff;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps the invalidations that could not be delivered, and tries them again. */
final class Outbox<K> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());

    // For keys that fail by themselves. Once Redis is well again, all go at once.
    private static final Backoff RETRIES =
            Backoff.exponential().withDelays(Duration.ofSeconds(1), Duration.ofSeconds(30));

    /** Each invalidation is a new letter, so delivering one does not tick off a later one of the same key. */
    private static final class Letter<K> {
        final K key;
        final byte[] text;
        // Only the one running retry touches these.
        boolean warned;
        int attempts;
        long dueAt = System.nanoTime();

        Letter(K key, byte[] text) {
            this.key = key;
            this.text = text;
        }
    }

    private final String cache;
    private final int capacity;
    private final Courier courier;
    private final ConcurrentMap<K, Letter<K>> letters = new ConcurrentHashMap<>();
    private final AtomicLong clears = new AtomicLong();
    private final Object retrying = new Object();
    private boolean closed;

    Outbox(String cache, int capacity, Courier courier) {
        this.cache = cache;
        this.capacity = capacity;
        this.courier = courier;
    }

    /** Returns whether Redis may still hold a value of this key that has been invalidated. */
    boolean holds(K key) {
        return clears.get() > 0 || letters.containsKey(key);
    }

    int size() {
        return letters.size() + (clears.get() > 0 ? 1 : 0);
    }

    /** Keeps as many of the keys as fit, and throws with the rest. */
    synchronized void keep(Map<K, byte[]> texts, String why) {
        if (closed) {
            throw lost("is closed", List.copyOf(texts.values()), false);
        }
        warnOnce(why);
        List<byte[]> refused = new ArrayList<>();
        texts.forEach((key, text) -> {
            if (letters.size() >= capacity && !letters.containsKey(key)) {
                refused.add(text);
            } else {
                letters.put(key, new Letter<>(key, text));
            }
        });
        if (!refused.isEmpty()) {
            throw lost("already keeps " + capacity + " for later", refused, false);
        }
    }

    synchronized void keepClear(String why) {
        if (closed) {
            throw lost("is closed", List.of(), true);
        }
        warnOnce(why);
        clears.incrementAndGet();
    }

    /** Delivers what it can, and returns whether that was anything. */
    boolean retry() throws RedisUnavailableException {
        synchronized (retrying) {
            long asked = clears.get();
            if (asked > 0) {
                courier.clear(true);
                clears.addAndGet(-asked);
                return true;
            }
            List<Letter<K>> batch =
                    letters.values().stream().limit(LogScripts.BATCH).toList();
            if (batch.isEmpty()) {
                return false;
            }
            try {
                courier.deliver(texts(batch));
                batch.forEach(letter -> letters.remove(letter.key, letter));
                return true;
            } catch (RedisUnavailableException someShardFails) {
                return retryApart();
            }
        }
    }

    /** Stops keeping invalidations, and throws if any are left. */
    synchronized void close() {
        closed = true;
        if (size() > 0) {
            throw lost("is closed", texts(List.copyOf(letters.values())), clears.get() > 0);
        }
    }

    // The keys that have failed least go first, so that those of a dead shard do not hold up the rest.
    private boolean retryApart() throws RedisUnavailableException {
        List<Letter<K>> unwarned = letters.values().stream()
                .filter(letter -> !letter.warned)
                .limit(LogScripts.BATCH)
                .toList();
        if (!unwarned.isEmpty()) {
            courier.warn(texts(unwarned), true);
            unwarned.forEach(letter -> letter.warned = true);
        }
        List<Letter<K>> few = letters.values().stream()
                .filter(letter -> System.nanoTime() - letter.dueAt >= 0)
                .sorted(Comparator.comparingInt(letter -> letter.attempts))
                .limit(RedisLink.TRIES_AT_ONCE)
                .toList();
        few.forEach(letter -> letter.dueAt =
                System.nanoTime() + RETRIES.delay(++letter.attempts).toNanos());
        List<Boolean> delivered = courier.tryDeliverEach(texts(few));
        for (int i = 0; i < few.size(); i++) {
            if (delivered.get(i)) {
                letters.remove(few.get(i).key, few.get(i));
            }
        }
        return !unwarned.isEmpty() || delivered.contains(true);
    }

    private void warnOnce(String why) {
        if (size() == 0) {
            LOG.log(
                    Level.WARNING,
                    "The cache " + cache + " keeps invalidations in memory until Redis takes them, and loses them"
                            + " if this process is killed first: " + why);
        }
    }

    private List<byte[]> texts(List<Letter<K>> some) {
        return some.stream().map(letter -> letter.text).toList();
    }

    private InvalidationLostException lost(String why, List<byte[]> texts, boolean everyKey) {
        return new InvalidationLostException(
                cache, why, texts.stream().map(text -> new String(text, UTF_8)).toList(), everyKey);
    }
}
