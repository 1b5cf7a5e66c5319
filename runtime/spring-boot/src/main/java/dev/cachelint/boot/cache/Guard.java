package dev.cachelint.boot.cache;

import dev.cachelint.boot.settings.CachePlan;
import dev.cachelint.guard.CacheStats;
import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.GuardedCacheBuilder;
import dev.cachelint.guard.InvalidationLostException;
import dev.cachelint.guard.LoadFailedException;
import dev.cachelint.guard.LookAsideCache;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.spring.SpringAdapter;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.springframework.context.Lifecycle;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;

/**
 * The guard of one Spring cache, which stops before its Redis client does. Spring stops that before it destroys any bean,
 * so a use that comes later, as from a {@code @PreDestroy} method, starts both again.
 */
public final class Guard {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    // A small cache's keys are then gone when the call returns, as they would be without the guard.
    private static final Duration WAIT_FOR_SWEEP = Duration.ofMillis(250);

    private record Running(LookAsideCache<Object> cache, Sweeper sweeper) {}

    private final String name;
    private final String namespace;
    private final RedisLayout layout;
    private final RedisConnectionFactory connections;
    private final GuardedCacheBuilder<ByteBuffer, Object> builder;
    private final Duration recheck;
    private volatile @Nullable Running running;
    private volatile @Nullable CacheStats stats;
    private final AtomicBoolean warned = new AtomicBoolean();
    private final List<Guard> twins = new CopyOnWriteArrayList<>();
    private boolean destroyed;

    Guard(String name, String namespace, RedisLayout layout, RedisConnectionFactory connections, CachePlan plan) {
        this.name = name;
        this.layout = layout;
        this.connections = connections;
        this.namespace = namespace;
        builder = plan.builder(namespace, layout);
        recheck = plan.recheck();
    }

    /** Returns the Spring cache's name. */
    public String name() {
        return name;
    }

    public CacheStats stats() {
        CacheStats last = stats;
        return last != null ? last : cache().stats();
    }

    /** Links two guards of one name, as under two managers, so that each sees the other's changes at once. */
    void pairWith(Guard other) {
        twins.add(other);
        other.twins.add(this);
    }

    Duration recheck() {
        return recheck;
    }

    LookAsideCache<Object> cache() {
        return running().cache();
    }

    /** Returns null for a value that the serializer writes but cannot read, and throws its exception if it cannot write. */
    ValueCoder.@Nullable Encoded<Object> encode(ByteBuffer key, Object stored) {
        try {
            return cache().encode(key, stored);
        } catch (LoadFailedException e) {
            byte[] unused = layout.encode(stored);
            LOG.log(warned.getAndSet(true) ? Level.DEBUG : Level.WARNING, "A value is not cached in " + name, e);
            return null;
        }
    }

    void put(ByteBuffer key, ValueCoder.Encoded<Object> value) {
        losingNothing(() -> cache().put(key, value));
    }

    void evict(List<ByteBuffer> keys) {
        losingNothing(() -> cache().invalidate(keys));
    }

    /** Takes the pattern of the cache's keys, as the caller sees it. */
    void clear(ByteBuffer pattern) {
        Running current = running();
        boolean told = current.cache().invalidateAll();
        tellTwins();
        current.sweeper().sweep(pattern, told ? WAIT_FOR_SWEEP : Duration.ZERO);
    }

    synchronized void stop() {
        Running last = running;
        running = null;
        if (last == null) {
            return;
        }
        try {
            last.sweeper().close();
            last.cache().close();
        } catch (InvalidationLostException e) {
            LOG.log(Level.ERROR, "Evictions from the cache " + name + " are lost", e);
        }
    }

    synchronized void destroy() {
        stop();
        destroyed = true;
    }

    private Running running() {
        Running current = running;
        return current != null ? current : start();
    }

    private synchronized Running start() {
        if (running != null) {
            return running;
        }
        if (destroyed) {
            throw new IllegalStateException("The cache " + name + " has been destroyed with its application context");
        }
        if (connections instanceof Lifecycle client && !client.isRunning()) {
            client.start();
        }
        var cache = new LookAsideCache<>(
                builder, SpringAdapter.of(new StringRedisTemplate(connections)), RedisLayout::headerName, recheck);
        stats = cache.stats();
        running = new Running(cache, new Sweeper(cache, connections, namespace));
        return running;
    }

    private void tellTwins() {
        for (Guard twin : twins) {
            Running current = twin.running;
            if (current != null) {
                current.cache().catchUp();
            }
        }
    }

    // More evictions than can be kept are kept as one of everything.
    private void losingNothing(Runnable change) {
        try {
            change.run();
            tellTwins();
        } catch (InvalidationLostException full) {
            clear(layout.key("*"));
        }
    }
}
