package dev.cachelint.guard.tiers;

import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.invalidation.Invalidations;
import dev.cachelint.guard.load.Counters;
import dev.cachelint.guard.load.LoadGate;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.thread.Context;
import dev.cachelint.guard.value.ValueCoder;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The parts of one cache.
 *
 * @param maxWait null for two leases, not counting the time in the queue for a permit
 */
public record Tiers<K, V>(
        String name,
        Function<K, byte[]> keyEncoder,
        ValueCoder<K, V> values,
        LocalTier<K, V> local,
        @Nullable RedisTier redisIfAny,
        Invalidations<K> invalidations,
        LoadGate gate,
        Context context,
        BooleanSupplier inTransaction,
        @Nullable Duration maxWait,
        Counters counters) {
    /** For keys of which the invalidations have said that Redis may be used. */
    RedisTier redis() {
        return requireNonNull(redisIfAny);
    }

    /** Returns an entry past its local TTL, if Redis cannot say whether it still holds: it is down, or lost its data. */
    @Nullable
    LocalEntry<V> lastResort(K key) {
        LocalEntry<V> entry = local.peek(key);
        boolean usable = entry != null
                && local.standing(entry) != LocalTier.Standing.UNUSABLE
                && !(invalidations.mayUseRedis(key) && local.isTrusted(entry));
        return usable ? entry : null;
    }
}
