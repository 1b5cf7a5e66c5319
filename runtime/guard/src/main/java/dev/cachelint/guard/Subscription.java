package dev.cachelint.guard;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The thread that follows the invalidation log, and that notices and repairs an outage. */
final class Subscription<K> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final Duration INTERVAL = Duration.ofMillis(100);
    // The first call also loads the client's classes and opens its connection.
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(3);

    private final Settings<K, ?> settings;
    private final RedisLink link;
    private final InvalidationLog log;
    private final Outbox<K> outbox;
    private final LocalTier<K, ?> local;
    private final Refresher<K> refresher;
    private final Thread thread;
    private volatile boolean closed;

    Subscription(
            Settings<K, ?> settings,
            RedisLink link,
            InvalidationLog log,
            Outbox<K> outbox,
            LocalTier<K, ?> local,
            Refresher<K> refresher) {
        this.settings = settings;
        this.link = link;
        this.log = log;
        this.outbox = outbox;
        this.local = local;
        this.refresher = refresher;
        thread = Threads.named(settings.name(), "subscription").newThread(this::run);
    }

    void start() {
        sync(Collections.max(List.of(FIRST_CONTACT, settings.redisTimeout())));
        thread.start();
    }

    /** Stops the thread, and makes a last attempt at the outbox. */
    void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join(settings.redisTimeout().multipliedBy(2).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        try {
            if (outbox.size() > 0) {
                link.probe();
            }
            while (outbox.size() > 0) {
                outbox.retry();
            }
        } catch (RedisUnavailableException e) {
            LOG.log(Level.DEBUG, "The cache " + settings.name() + " closes without Redis", e);
        }
    }

    private void run() {
        while (!closed) {
            try {
                boolean behind = sync(settings.redisTimeout());
                refresher.revalidateSome();
                if (behind) {
                    continue;
                }
            } catch (RuntimeException | Error e) {
                // Without this thread the cache would never hear of an invalidation again, nor leave an outage.
                local.distrustAll();
                LOG.log(Level.ERROR, "The cache " + settings.name() + " failed to follow invalidations", e);
            }
            // Only close() ends this thread, and a stray interrupt would turn its pauses off.
            Thread.interrupted();
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
    }

    /** Returns whether there is more to read or to deliver. */
    private boolean sync(Duration patience) {
        try {
            InvalidationLog.News news = log.read(patience);
            if (!news.complete()) {
                local.distrustAll();
            }
            for (byte[] text : news.keys()) {
                K key = settings.keys().decode(text);
                if (key != null) {
                    local.drop(key);
                }
            }
            link.probe();
            return outbox.retry() || news.keys().size() == InvalidationLog.BATCH;
        } catch (RedisUnavailableException e) {
            LOG.log(Level.DEBUG, () -> "The cache " + settings.name() + " will try Redis again: " + e.getMessage());
            return false;
        }
    }
}
