package dev.cachelint.guard.invalidation;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.InvalidationLostException;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.redis.RedisLink;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.redis.RedisUnavailableException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One cache's invalidations through Redis. The cache uses Redis only while it is following the log. */
public final class Subscription<K> implements Invalidations<K> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    // The first call also loads the client's classes and opens its connection.
    private static final Duration FIRST_CONTACT = Duration.ofSeconds(3);
    private static final int NOT_FOLLOWING = -1;

    /**
     * What a subscription needs to know of its cache.
     *
     * @param warnsFirst log each invalidation before its delete too, so that whoever finds the entry gone can learn why
     */
    public record Setup<K>(
            String namespace,
            int version,
            Function<K, byte[]> encoder,
            Function<byte[], @Nullable K> decoder,
            Supplier<Duration> longestLife,
            int capacity,
            boolean warnsFirst) {}

    private final Setup<K> setup;
    private final Poller poller;
    private final RedisLink link;
    private final LocalTier<K, ?> local;
    private final Version version;
    private final Peers peers;
    private final LogReader reader;
    private final Courier courier;
    private final Outbox<K> outbox;
    // Keys that another node has invalidated, and has yet to delete.
    private final Cache<K, Boolean> undeleted;
    private final Chore recovery;
    private final Chore retries = new Chore(this::retry);
    // The link's count of outages when the log was last read. After another, it must be read again first.
    private volatile int followingAt = NOT_FOLLOWING;
    private volatile long confirmedAt = System.nanoTime();
    private volatile boolean closed;
    private boolean reportedFailure;

    public Subscription(Setup<K> setup, Poller poller, RedisTier entries, LocalTier<K, ?> local) {
        this.setup = setup;
        this.poller = poller;
        this.local = local;
        link = poller.link();
        version = new Version(setup.namespace(), setup.version(), entries, link);
        peers = new Peers(version);
        reader = new LogReader(version, new Consequences(), setup.longestLife());
        courier = new Courier(version, reader);
        outbox = new Outbox<>(version.name(), setup.capacity(), courier);
        undeleted = Caffeine.newBuilder()
                .maximumSize(setup.capacity())
                .expireAfterWrite(reader.keep())
                .executor(Runnable::run)
                .build();
        recovery = new Chore(() -> sync(link.timeout(), true));
    }

    /** Makes first contact, unless another cache has found the same Redis silent. */
    public void start() {
        if (link.isUp()) {
            sync(Collections.max(List.of(FIRST_CONTACT, link.timeout())), true);
        }
        poller.watch(this);
    }

    @Override
    public boolean isUp() {
        return link.isUp() && isFollowing();
    }

    @Override
    public boolean mayUseRedis(K key) {
        return isUp() && !outbox.holds(key) && undeleted.getIfPresent(key) == null;
    }

    @Override
    public boolean send(List<K> keys) {
        Map<K, byte[]> left = texts(keys);
        try {
            while (!left.isEmpty()) {
                List<K> batch = left.keySet().stream().limit(LogScripts.BATCH).toList();
                List<byte[]> texts =
                        left.values().stream().limit(LogScripts.BATCH).toList();
                if (setup.warnsFirst()) {
                    courier.warn(texts, false);
                }
                courier.deliver(texts);
                batch.forEach(left::remove);
                undeleted.invalidateAll(batch);
            }
            return true;
        } catch (RedisUnavailableException e) {
            outbox.keep(left, String.valueOf(e.getMessage()));
            return false;
        }
    }

    @Override
    public boolean sendReplaced(K key) {
        Map<K, byte[]> text = texts(List.of(key));
        try {
            courier.deliverReplaced(List.copyOf(text.values()));
            return true;
        } catch (RedisUnavailableException e) {
            outbox.keep(text, String.valueOf(e.getMessage()));
            return false;
        }
    }

    @Override
    public boolean sendAll() {
        try {
            courier.clear(false);
            return true;
        } catch (RedisUnavailableException e) {
            outbox.keepClear(String.valueOf(e.getMessage()));
            return false;
        }
    }

    @Override
    public boolean catchUp() {
        long calledAt = System.nanoTime();
        if (!isUp()) {
            return false;
        }
        synchronized (reader) {
            // One read serves all who were waiting when it began.
            return isUp() && !closed && (confirmedAt - calledAt > 0 || sync(link.timeout(), false));
        }
    }

    @Override
    public int pending() {
        return outbox.size();
    }

    @Override
    public void close() {
        closed = true;
        poller.unwatch(this);
        try {
            if (outbox.size() > 0) {
                link.probe();
                retry();
            }
        } finally {
            poller.release();
        }
        outbox.close();
    }

    boolean isFollowing() {
        return followingAt == link.outages();
    }

    byte[] logKey() {
        return version.keys.get(0);
    }

    /** Returns whether there is nothing to read, if the log ended in this id when asked. */
    boolean confirm(String lastId, long askedAt) {
        boolean current = reader.isAt(lastId) && !peers.anyUnregistered();
        if (current) {
            confirmedAt = askedAt;
        }
        return current;
    }

    void recoverInBackground() {
        recovery.start();
    }

    void retryInBackground() {
        if (outbox.size() > 0 && isFollowing()) {
            retries.start();
        }
    }

    /** Reads the log to its end, and returns whether that worked. */
    boolean sync(Duration patience, boolean tryWrites) {
        // The reader's lock, since it also reads for a clear.
        synchronized (reader) {
            if (closed) {
                return true;
            }
            int outages = link.outages();
            try {
                long askedAt = System.nanoTime();
                reader.catchUp(patience, tryWrites);
                confirmedAt = askedAt;
                peers.joinIfDue(setup.longestLife().get(), patience);
                passOn(peers.readUnregistered(patience));
            } catch (RedisUnavailableException e) {
                followingAt = NOT_FOLLOWING;
                // The link reports silence itself.
                if (!e.isSilence() && !reportedFailure) {
                    reportedFailure = true;
                    LOG.log(Level.WARNING, "The cache " + version.name() + " goes on without Redis: " + e.getMessage());
                }
                return false;
            } catch (RuntimeException | Error e) {
                followingAt = NOT_FOLLOWING;
                throw e;
            }
            followingAt = outages;
            if (reportedFailure) {
                reportedFailure = false;
                LOG.log(Level.INFO, "The cache " + version.name() + " uses Redis again");
            }
            return true;
        }
    }

    private void retry() {
        try {
            boolean delivering = true;
            while (delivering) {
                delivering = outbox.retry();
            }
        } catch (RedisUnavailableException e) {
            LOG.log(Level.DEBUG, () -> "The cache " + version.name() + " will try Redis again: " + e.getMessage());
        }
    }

    private void passOn(List<byte[]> texts) {
        List<K> keys = new ArrayList<>();
        for (byte[] text : texts) {
            K key = setup.decoder().apply(text);
            if (key != null) {
                keys.add(key);
            }
        }
        try {
            keys.forEach(local::expectDrop);
            send(keys);
        } catch (InvalidationLostException e) {
            LOG.log(Level.ERROR, "Invalidations of an earlier version were lost", e);
        } finally {
            keys.forEach(local::drop);
        }
    }

    private Map<K, byte[]> texts(List<K> keys) {
        Map<K, byte[]> texts = new LinkedHashMap<>();
        keys.forEach(key -> texts.put(key, setup.encoder().apply(key)));
        return texts;
    }

    private final class Consequences implements LogReader.Listener {
        @Override
        public void invalidated(byte[] text, boolean early) {
            K key = setup.decoder().apply(text);
            if (key == null) {
                return;
            }
            if (early) {
                undeleted.put(key, true);
            } else {
                undeleted.invalidate(key);
            }
            local.drop(key);
        }

        @Override
        public void missedSome() {
            undeleted.invalidateAll();
            local.dropAll();
        }

        @Override
        public void lostTrack() {
            undeleted.invalidateAll();
            peers.forget();
            local.distrustAll(confirmedAt);
        }
    }
}
