package dev.cachelint.guard.invalidation;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.redis.RedisLink;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.guard.thread.Threads;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that watches the logs of all caches on a Redis client. One script asks which logs have moved, and only
 * those are read. A cache in trouble is seen to on another thread, so that it holds up no other.
 */
public final class Poller {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final Duration INTERVAL = Duration.ofMillis(100);
    // Every so many rounds one cache, in turn, is checked in full even if its log is still.
    private static final int ROUNDS_PER_CHECK = 5;

    private record Client(Object client, Duration timeout) {}

    private static final Map<Client, Poller> RUNNING = new HashMap<>();

    private final Client client;
    private final RedisLink link;
    private final List<Subscription<?>> subscriptions = new CopyOnWriteArrayList<>();
    private final Chore probe;
    private int users;
    private volatile boolean stopped;
    private boolean sharded;

    private Poller(Client client, RedisPort port) {
        this.client = client;
        link = new RedisLink(port, client.timeout());
        probe = new Chore(link::probe);
    }

    /** Returns the poller of a port's client, which runs until every user has called {@link #release}. */
    public static Poller acquire(RedisPort port, Duration timeout) {
        synchronized (RUNNING) {
            Poller poller =
                    RUNNING.computeIfAbsent(new Client(port.client(), timeout), client -> new Poller(client, port));
            if (poller.users++ == 0) {
                Threads.SHARED.execute(poller::run);
            }
            return poller;
        }
    }

    public RedisLink link() {
        return link;
    }

    void watch(Subscription<?> subscription) {
        subscriptions.add(subscription);
    }

    void unwatch(Subscription<?> subscription) {
        subscriptions.remove(subscription);
    }

    void release() {
        synchronized (RUNNING) {
            if (--users == 0) {
                RUNNING.remove(client);
                stopped = true;
            }
        }
    }

    private void run() {
        for (long round = 0; !stopped; round++) {
            try {
                poll(round);
            } catch (RuntimeException | Error e) {
                // Without this thread no cache would hear of an invalidation again, nor leave an outage.
                LOG.log(Level.ERROR, "The guarded caches failed to follow invalidations", e);
            }
            // A stray interrupt would turn the pauses off.
            Thread.interrupted();
            LockSupport.parkNanos(INTERVAL.toNanos());
        }
    }

    private void poll(long round) {
        if (!link.isUp()) {
            probe.start();
        }
        List<Subscription<?>> all = List.copyOf(subscriptions);
        long askedAt = System.nanoTime();
        ScriptReply lastIds = lastIds(all);
        boolean troubled = false;
        for (int i = 0; i < all.size(); i++) {
            Subscription<?> subscription = all.get(i);
            boolean check = round % ROUNDS_PER_CHECK == 0 && round / ROUNDS_PER_CHECK % all.size() == i;
            if (!subscription.isFollowing()) {
                subscription.recoverInBackground();
            } else if (check || lastIds == null || !subscription.confirm(lastIds.text(i), askedAt)) {
                troubled |= !subscription.sync(link.timeout(), check);
            }
            subscription.retryInBackground();
        }
        if (troubled) {
            // What Redis refuses to one cache, it probably refuses to all.
            all.forEach(Subscription::recoverInBackground);
        }
    }

    /** Returns null if each log has to be read by itself. */
    private @Nullable ScriptReply lastIds(List<Subscription<?>> all) {
        if (sharded || all.size() < 2 || !link.isUp()) {
            return null;
        }
        try {
            List<byte[]> logs = all.stream().map(Subscription::logKey).toList();
            return link.evalAnyway(link.timeout(), LogScripts.LAST_IDS.forKeys(logs.size()), logs, List.of());
        } catch (RedisUnavailableException e) {
            sharded = e.isAcrossSlots();
            return null;
        }
    }
}
