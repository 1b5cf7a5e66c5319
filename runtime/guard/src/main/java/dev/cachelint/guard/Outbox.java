package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;

/** Delivers this node's invalidations to Redis, and keeps those that it could not deliver. */
final class Outbox<K> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());

    private final String cache;
    private final KeyFormat<K> keys;
    private final int capacity;
    private final RedisTier<?> redis;
    private final InvalidationLog log;
    // Each invalidation brings a new array, so delivering one does not tick off a later one of the same key.
    private final ConcurrentMap<K, byte[]> pending = new ConcurrentHashMap<>();
    private boolean closed;

    Outbox(Settings<K, ?> settings, RedisTier<?> redis, InvalidationLog log) {
        cache = settings.name();
        keys = settings.keys();
        capacity = settings.maxPendingInvalidations();
        this.redis = redis;
        this.log = log;
    }

    /** Returns true if the invalidation reached Redis, and false if it is kept for later. */
    boolean send(K key) {
        byte[] text = keys.encode(key);
        try {
            deliver(List.of(text));
            return true;
        } catch (RedisUnavailableException e) {
            keep(key, text, e);
            return false;
        }
    }

    /** Returns whether Redis may still hold a value of this key that has been invalidated. */
    boolean holds(K key) {
        return pending.containsKey(key);
    }

    int size() {
        return pending.size();
    }

    /** Delivers one batch of what is kept, and returns whether there may be more. */
    boolean retry() throws RedisUnavailableException {
        var batch = pending.entrySet().stream().limit(InvalidationLog.BATCH).toList();
        if (!batch.isEmpty()) {
            deliver(batch.stream().map(Map.Entry::getValue).toList());
            batch.forEach(sent -> pending.remove(sent.getKey(), sent.getValue()));
        }
        return batch.size() == InvalidationLog.BATCH;
    }

    /** Stops keeping invalidations, and throws if any are left. */
    synchronized void close() {
        closed = true;
        if (!pending.isEmpty()) {
            throw lost("is closed", pending.values());
        }
    }

    // In this order: a node that hears of an invalidation must not find the old value in Redis.
    private void deliver(List<byte[]> texts) throws RedisUnavailableException {
        for (byte[] text : texts) {
            redis.entry(text).delete();
        }
        log.append(texts);
    }

    private synchronized void keep(K key, byte[] text, RedisUnavailableException cause) {
        if (closed) {
            throw lost("is closed", List.of(text));
        }
        if (pending.size() >= capacity && !holds(key)) {
            throw lost("already keeps " + capacity + " for later", List.of(text));
        }
        if (pending.isEmpty()) {
            LOG.log(
                    Level.WARNING,
                    "The cache " + cache + " keeps invalidations in memory until Redis takes them, and loses them"
                            + " if this process is killed first: " + cause.getMessage());
        }
        pending.put(key, text);
    }

    private InvalidationLostException lost(String why, Collection<byte[]> texts) {
        return new InvalidationLostException(
                cache, why, texts.stream().map(text -> new String(text, UTF_8)).toList());
    }
}
