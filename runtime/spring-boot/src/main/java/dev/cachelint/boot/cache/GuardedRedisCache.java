package dev.cachelint.boot.cache;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.thread.Lane;
import dev.cachelint.guard.tiers.Reservation;
import dev.cachelint.guard.value.ValueCoder;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.cache.RedisCache;

/** A {@link RedisCache} with the same keys and values in Redis, which reads and writes them through a guard. */
final class GuardedRedisCache extends RedisCache {
    // For callers that must not block. Reads have their own, since loads may be waiting for each other.
    private static final Lane ASYNC_READS = new Lane(32);
    private static final Lane ASYNC_LOADS = new Lane(64);

    // Before Spring Data Redis 4, evictIfPresent always says false.
    private static final boolean TELLS_OF_PRESENCE = Stream.of(RedisCache.class.getDeclaredMethods())
            .anyMatch(method -> method.getName().equals("evictIfPresent"));

    /** A stored value, or the load that has to get it. */
    private record Attempt(
            @Nullable Object stored, @Nullable Load load) {}

    private final RedisLayout layout;
    private final Guard guard;
    // When a publisher's method first missed a key. Its put comes on some other thread, with nothing to tell it by.
    private final Map<ByteBuffer, Long> asyncMisses = Caffeine.newBuilder()
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .<ByteBuffer, Long>build()
            .asMap();

    GuardedRedisCache(RedisCache original, RedisLayout layout, Guard guard) {
        super(original.getName(), original.getNativeCache(), original.getCacheConfiguration());
        this.layout = layout;
        this.guard = guard;
    }

    @Override
    protected @Nullable Object lookup(Object key) {
        ByteBuffer redisKey = layout.key(key);
        CachedCall call = CachedCall.current();
        return call == null ? peek(redisKey) : lookUpFor(call, redisKey);
    }

    @Override
    @SuppressWarnings("unchecked") // As in every cache: the caller knows what it has put.
    public <T> @Nullable T get(Object key, Callable<T> loader) {
        Attempt attempt = attempt(layout.key(key));
        if (attempt.load() == null) {
            return (T) fromStoreValue(attempt.stored());
        }
        try (Load load = attempt.load()) {
            T value;
            try (Enclosure unused = Enclosure.enter()) {
                value = loader.call();
            } catch (Exception | Error e) {
                load.ended(e);
                Object older = load.rescue(e);
                if (older != null) {
                    return (T) fromStoreValue(older);
                }
                if (e instanceof Error error) {
                    throw error;
                }
                throw new ValueRetrievalException(key, loader, e);
            }
            load.ended(null);
            load.fill(stored(value));
            return value;
        }
    }

    @Override
    @SuppressWarnings("NullAway") // Spring takes null for a miss that is known at once.
    public CompletableFuture<ValueWrapper> retrieve(Object key) {
        ByteBuffer redisKey = layout.key(key);
        CachedCall call = CachedCall.current();
        if (call != null && call.returnsFuture()) {
            // On this thread, so that the method runs on it too.
            Object stored = lookUpFor(call, redisKey);
            return stored == null ? null : CompletableFuture.completedFuture(toValueWrapper(stored));
        }
        Object hit = guard.cache().localHit(redisKey);
        if (hit != null) {
            return CompletableFuture.completedFuture(toValueWrapper(hit));
        }
        return CompletableFuture.supplyAsync(
                () -> {
                    long askedAt = System.nanoTime();
                    Object stored = peek(redisKey);
                    if (stored == null && call != null) {
                        asyncMisses.putIfAbsent(redisKey, askedAt);
                    }
                    return toValueWrapper(stored);
                },
                ASYNC_READS);
    }

    @Override
    public <T> CompletableFuture<T> retrieve(Object key, Supplier<CompletableFuture<T>> loader) {
        ByteBuffer redisKey = layout.key(key);
        CachedCall call = CachedCall.current();
        if (call != null && call.returnsFuture()) {
            return retrieveHere(redisKey, loader, true);
        }
        Object hit = guard.cache().localHit(redisKey);
        return hit != null
                ? completed(hit)
                : CompletableFuture.completedFuture(redisKey)
                        .thenComposeAsync(missed -> retrieveHere(missed, loader, false), ASYNC_LOADS);
    }

    @Override
    public void put(Object key, @Nullable Object value) {
        ByteBuffer redisKey = layout.key(key);
        Object stored = stored(value);
        CachedCall call = CachedCall.current();
        if (call != null && call.fill(guard, redisKey, stored)) {
            return;
        }
        ValueCoder.Encoded<Object> encoded = null;
        try {
            encoded = guard.encode(redisKey, stored);
        } finally {
            // The old value is wrong all the same.
            if (encoded == null) {
                evict(key);
            }
        }
        if (encoded == null) {
            return;
        }
        PendingChanges transaction = CacheTransaction.join(guard);
        Long missedAt = asyncMisses.remove(redisKey);
        if (transaction != null) {
            transaction.put(redisKey, encoded);
        } else if (missedAt != null && mayHaveChangedSince(redisKey, missedAt)) {
            guard.evict(List.of(redisKey));
        } else {
            guard.put(redisKey, encoded);
        }
    }

    @Override
    public @Nullable ValueWrapper putIfAbsent(Object key, @Nullable Object value) {
        Object stored = layout.stored(value);
        if (stored == null) {
            return toValueWrapper(peek(layout.key(key)));
        }
        while (true) {
            Attempt attempt = attempt(layout.key(key));
            if (attempt.load() == null) {
                return toValueWrapper(attempt.stored());
            }
            try (Load load = attempt.load()) {
                load.fill(stored);
                if (!load.wasOvertaken()) {
                    return null;
                }
            }
        }
    }

    @Override
    public void evict(Object key) {
        PendingChanges transaction = CacheTransaction.join(guard);
        if (transaction == null) {
            guard.evict(List.of(layout.key(key)));
        } else {
            transaction.evict(layout.key(key));
        }
    }

    /** Evicts at once, as Spring asks, and again after the commit. */
    @Override
    public boolean evictIfPresent(Object key) {
        boolean present = TELLS_OF_PRESENCE && peek(layout.key(key)) != null;
        PendingChanges transaction = CacheTransaction.join(guard);
        if (transaction != null) {
            transaction.evict(layout.key(key));
        }
        guard.evict(List.of(layout.key(key)));
        return present;
    }

    @Override
    public void clear() {
        clear("*");
    }

    /** Voids every entry, since the guard knows of no patterns. Without the guard, only those that match are gone. */
    @Override
    public void clear(String keyPattern) {
        PendingChanges transaction = CacheTransaction.join(guard);
        if (transaction == null) {
            guard.clear(layout.key(keyPattern));
        } else {
            transaction.clear(layout.key(keyPattern));
        }
    }

    /** Clears at once, and again after the commit. */
    @Override
    public boolean invalidate() {
        PendingChanges transaction = CacheTransaction.join(guard);
        if (transaction != null) {
            transaction.clear(layout.key("*"));
        }
        guard.clear(layout.key("*"));
        return false;
    }

    private @Nullable Object peek(ByteBuffer key) {
        PendingChanges transaction = CacheTransaction.find(guard);
        Object own = transaction == null ? null : transaction.valueOf(key);
        if (own != null || (transaction != null && transaction.hides(key))) {
            return own;
        }
        Enclosure.beforeRead(guard, key);
        return guard.cache().getIfFresh(key);
    }

    private @Nullable Object lookUpFor(CachedCall call, ByteBuffer key) {
        Object older = call.rescued(guard, key);
        if (older != null) {
            return older;
        }
        try {
            Attempt attempt = attempt(key);
            if (attempt.load() != null) {
                call.add(attempt.load());
            }
            return attempt.stored();
        } catch (CacheUnavailableException thrownInPlaceOfTheMethod) {
            return null;
        }
    }

    private Attempt attempt(ByteBuffer key) {
        PendingChanges transaction = CacheTransaction.find(guard);
        boolean hidden = transaction != null && transaction.hides(key);
        Object stored = transaction == null ? null : transaction.valueOf(key);
        if (stored == null && !hidden) {
            Enclosure.beforeRead(guard, key);
            stored = guard.cache().localHit(key);
        }
        if (stored != null) {
            return new Attempt(stored, null);
        }
        Reservation<ByteBuffer, Object> reservation;
        try {
            reservation = guard.cache().reserve(key, hidden || PendingFutures.anyOf(guard, key), PendingFutures.any());
        } catch (CacheUnavailableException e) {
            CachedCall call = CachedCall.current();
            if (call != null) {
                call.refuse(e);
            }
            throw e;
        }
        stored = reservation.hit();
        return new Attempt(stored, stored == null ? new Load(guard, key, reservation) : null);
    }

    private <T> CompletableFuture<T> retrieveHere(
            ByteBuffer key, Supplier<CompletableFuture<T>> loader, boolean onCaller) {
        Attempt attempt = attempt(key);
        Load load = attempt.load();
        if (load == null) {
            return completed(attempt.stored());
        }
        try {
            CompletableFuture<T> future = loader.get();
            load.awaitFuture(future);
            if (onCaller) {
                PendingFutures.add(load);
            }
            return future.whenComplete((value, failure) -> {
                try (load) {
                    load.ended(failure);
                    if (failure == null) {
                        load.fill(stored(value));
                    }
                }
            });
        } catch (RuntimeException | Error e) {
            load.ended(e);
            load.close();
            throw e;
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // As in get; and a cached null is a result.
    private <T> CompletableFuture<T> completed(@Nullable Object stored) {
        return CompletableFuture.completedFuture((T) fromStoreValue(stored));
    }

    private boolean mayHaveChangedSince(ByteBuffer key, long nanoTime) {
        guard.cache().catchUp();
        return guard.cache().mayHaveChangedSince(key, nanoTime);
    }

    private Object stored(@Nullable Object value) {
        Object stored = layout.stored(value);
        if (stored == null) {
            throw new IllegalArgumentException(
                    "Cache '" + getName()
                            + "' does not allow 'null' values; keep them out with unless=\"#result == null\", or allow them in its RedisCacheConfiguration");
        }
        return stored;
    }
}
