package dev.cachelint.boot.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.LookAsideCache;
import dev.cachelint.guard.thread.Lane;
import dev.cachelint.runtime.Backoff;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import org.springframework.data.redis.connection.RedisClusterConnection;
import org.springframework.data.redis.connection.RedisClusterNode;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.Cursor;
import org.springframework.data.redis.core.ScanOptions;

/**
 * Deletes a cleared cache's keys in the background, by {@code SCAN}. The guard has voided them already; this is for
 * instances that still run without it, and for Redis's memory.
 */
final class Sweeper {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final int BATCH = 500;
    private static final Duration CLOSING_GRACE = Duration.ofSeconds(5);
    private static final Backoff RETRIES =
            Backoff.exponential().withDelays(Duration.ofMillis(100), Duration.ofSeconds(5));

    private final LookAsideCache<Object> cache;
    private final RedisConnectionFactory connections;
    private final String namespace;
    private final Lane lane = new Lane(1);
    // The sweeps that have not begun, by pattern. One serves all who ask before it does.
    private final Map<ByteBuffer, CountDownLatch> waiting = new ConcurrentHashMap<>();
    private volatile boolean closed;

    Sweeper(LookAsideCache<Object> cache, RedisConnectionFactory connections, String namespace) {
        this.cache = cache;
        this.connections = connections;
        this.namespace = namespace;
    }

    /** Asks for a sweep, and waits for it no longer than given. */
    void sweep(ByteBuffer pattern, Duration wait) {
        CountDownLatch own = new CountDownLatch(1);
        CountDownLatch earlier = waiting.putIfAbsent(pattern, own);
        if (earlier == null) {
            lane.execute(() -> run(pattern, own));
        }
        await(earlier == null ? own : earlier, wait);
    }

    void close() {
        CountDownLatch drained = new CountDownLatch(1);
        lane.execute(drained::countDown);
        if (!await(drained, cache.stats().isRedisUp() ? CLOSING_GRACE : Duration.ofMillis(100))) {
            LOG.log(
                    Level.WARNING,
                    "The cache " + namespace
                            + " stops before the keys of its last clearing are deleted. Instances without the guard may still serve them.");
        }
        closed = true;
        lane.stop(Duration.ZERO);
    }

    @SuppressWarnings("ByteBufferBackingArray") // Keys wrap just their bytes.
    private void run(ByteBuffer pattern, CountDownLatch done) {
        waiting.remove(pattern);
        boolean warned = false;
        try {
            for (int attempt = 1; !closed; attempt++) {
                try {
                    if (cache.stats().isRedisUp() && trySweep(pattern.array())) {
                        return;
                    }
                } catch (RuntimeException e) {
                    LOG.log(
                            warned ? Level.DEBUG : Level.WARNING,
                            "The cache " + namespace + " will try again to delete its cleared keys",
                            e);
                    warned = true;
                }
                NANOSECONDS.sleep(RETRIES.delay(attempt).toNanos());
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        } finally {
            done.countDown();
        }
    }

    private boolean trySweep(byte[] pattern) {
        ScanOptions options =
                ScanOptions.scanOptions().match(pattern).count(BATCH).build();
        try (RedisConnection connection = connections.getConnection()) {
            if (!(connection instanceof RedisClusterConnection cluster)) {
                return deleteAll(connection.keyCommands().scan(options));
            }
            boolean all = true;
            for (RedisClusterNode node : cluster.clusterGetNodes()) {
                all &= !node.isMaster()
                        || node.getSlotRange().getSlots().isEmpty()
                        || deleteAll(cluster.scan(node, options));
            }
            return all;
        }
    }

    private boolean deleteAll(Cursor<byte[]> keys) {
        try (keys) {
            while (keys.hasNext()) {
                List<byte[]> batch = new ArrayList<>();
                while (batch.size() < BATCH && keys.hasNext()) {
                    byte[] key = keys.next();
                    if (!isTheGuards(key)) {
                        batch.add(key);
                    }
                }
                if (!batch.isEmpty() && !cache.deleteVoid(batch)) {
                    return false;
                }
            }
            return true;
        }
    }

    // A prefix with one colon, or none, also matches the headers and logs of guarded caches.
    private static boolean isTheGuards(byte[] key) {
        String text = new String(key, UTF_8);
        return text.contains(":guard:v1") || text.endsWith(":guard#versions");
    }

    private static boolean await(CountDownLatch latch, Duration time) {
        try {
            return latch.await(time.toNanos(), NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
