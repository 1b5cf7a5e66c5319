package dev.cachelint.guard.invalidation;

import static dev.cachelint.guard.redis.RedisLink.arguments;
import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.runtime.ScriptReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Makes a cache's version known to the others of its namespace, so that each passes its invalidations on. A version
 * stays known for as long as its entries may live, so that a deploy can be rolled back onto them.
 *
 * <p>Nodes of release 0.1.0 neither register nor pass anything on. They are found by their logs, which are then read.
 * For one thread at a time.
 */
final class Peers {
    private static final Duration RENEWAL = Duration.ofMinutes(10);
    private static final int EARLIER_VERSIONS = 3;

    private final Version own;
    // The id read last in the log of each version that has not registered.
    private final Map<Integer, String> unregistered = new HashMap<>();
    private volatile boolean anyUnregistered;
    private boolean joined;
    private long joinedAt;
    private long dueAt;

    Peers(Version own) {
        this.own = own;
    }

    boolean anyUnregistered() {
        return anyUnregistered;
    }

    /** Notes that Redis may no longer know of this version. */
    void forget() {
        joined = false;
    }

    void joinIfDue(Duration longestLife, Duration patience) throws RedisUnavailableException {
        if (joined && System.nanoTime() - dueAt < 0) {
            return;
        }
        try {
            join(longestLife.plus(RENEWAL.multipliedBy(3)).toMillis(), patience);
        } catch (RedisUnavailableException e) {
            // The list may be on a dead shard. Until the last renewal runs out, the others know of this version.
            if (!joined
                    || System.nanoTime() - joinedAt > RENEWAL.multipliedBy(2).toNanos()) {
                throw e;
            }
            dueAt = System.nanoTime() + RENEWAL.toNanos() / 10;
            return;
        }
        joined = true;
        joinedAt = System.nanoTime();
        dueAt = joinedAt + RENEWAL.toNanos();
    }

    /** Returns the keys that were invalidated in other versions, and that nobody has passed on. */
    List<byte[]> readUnregistered(Duration patience) throws RedisUnavailableException {
        List<byte[]> texts = new ArrayList<>();
        Map<Integer, String> cursors = new HashMap<>();
        for (var cursor : unregistered.entrySet()) {
            ScriptReply reply = readUnsigned(cursor.getKey(), cursor.getValue(), patience);
            cursors.put(cursor.getKey(), reply.text(0).isEmpty() ? "0-0" : reply.text(0));
            for (int i = 1; i < reply.size(); i++) {
                texts.add(requireNonNull(reply.bytes(i)));
            }
        }
        unregistered.putAll(cursors);
        return texts;
    }

    private void join(long millis, Duration patience) throws RedisUnavailableException {
        ScriptReply listed = own.link.evalAnyway(
                patience, LogScripts.REGISTER, arguments(own.namespace + "#versions"), arguments(own.number, millis));
        Map<Integer, Long> peers = new HashMap<>();
        for (int i = 0; i < listed.size(); i += 2) {
            peers.put((int) listed.integer(i), listed.integer(i + 1));
        }
        for (int earlier = Math.max(1, own.number - EARLIER_VERSIONS); earlier < own.number; earlier++) {
            if (peers.containsKey(earlier)) {
                continue;
            }
            String last = readUnsigned(earlier, "", patience).text(0);
            if (!last.isEmpty()) {
                unregistered.putIfAbsent(earlier, last);
            } else if (joined) {
                // Not just after a loss of data, when its nodes may be about to make their log again.
                unregistered.remove(earlier);
            }
        }
        anyUnregistered = !unregistered.isEmpty();
        unregistered.keySet().forEach(version -> peers.putIfAbsent(version, millis));
        peers.remove(own.number);
        for (var peer : peers.entrySet()) {
            own.sibling(peer.getKey()).introduce(own.number, millis, patience);
            own.introduce(peer.getKey(), peer.getValue(), patience);
        }
    }

    private ScriptReply readUnsigned(int version, String after, Duration patience) throws RedisUnavailableException {
        return own.link.evalAnyway(
                patience, LogScripts.READ_UNSIGNED, own.sibling(version).keys.subList(0, 1), arguments(after));
    }
}
