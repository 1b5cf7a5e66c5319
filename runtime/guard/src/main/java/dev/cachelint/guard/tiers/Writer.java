package dev.cachelint.guard.tiers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cachelint.guard.LoadFailedException;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.guard.value.ValueCoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Changes what the tiers hold. The local tier is always last, or a read could fill it again from the entry that is still
 * in Redis. Each method returns whether Redis has been told.
 */
public record Writer<K, V>(Tiers<K, V> tiers) {
    public boolean invalidate(List<K> keys) {
        keys.forEach(tiers.local()::expectDrop);
        try {
            return tiers.invalidations().send(keys);
        } finally {
            keys.forEach(tiers.local()::drop);
        }
    }

    public boolean invalidateAll() {
        try {
            return tiers.invalidations().sendAll();
        } finally {
            tiers.local().dropAll();
        }
    }

    public boolean put(K key, @Nullable V value) {
        ValueCoder.Encoded<V> encoded;
        try {
            encoded = tiers.values().encode(key, value);
        } catch (LoadFailedException e) {
            // The old value is wrong all the same.
            invalidate(List.of(key));
            throw new IllegalArgumentException(e.getMessage(), e.getCause());
        }
        return putEncoded(key, encoded);
    }

    public boolean putEncoded(K key, ValueCoder.Encoded<V> encoded) {
        byte[] text = tiers.keyEncoder().apply(key);
        tiers.local().expectDrop(key);
        if (tiers.invalidations().mayUseRedis(key) && putInRedis(text, encoded)) {
            try {
                return tiers.invalidations().sendReplaced(key);
            } finally {
                // Redis decides between two puts at once.
                tiers.local().drop(key);
            }
        }
        boolean told = invalidate(List.of(key));
        if (!told || tiers.redisIfAny() == null) {
            tiers.local()
                    .replace(
                            key,
                            encoded.content(),
                            MILLISECONDS.toNanos(encoded.life().fresh()),
                            encoded.life().stale());
        }
        return told;
    }

    private boolean putInRedis(byte[] text, ValueCoder.Encoded<V> value) {
        try {
            tiers.redis().put(text, value, tiers.gate().lease());
            return true;
        } catch (RedisUnavailableException e) {
            return false;
        }
    }
}
