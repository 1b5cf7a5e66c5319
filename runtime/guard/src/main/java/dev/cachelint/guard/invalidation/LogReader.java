package dev.cachelint.guard.invalidation;

import static dev.cachelint.guard.redis.RedisLink.arguments;
import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.runtime.ScriptReply;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;

/** This node's place in its version's log. */
final class LogReader {
    private static final Duration SHORTEST_KEEP = Duration.ofHours(12);
    private static final int FIRST_ENTRY = 6;

    /** What follows from the log. */
    interface Listener {
        /** Takes a key that another node has invalidated, and whether its entry in Redis is yet to be deleted. */
        void invalidated(byte[] text, boolean early);

        /** Any key may have been invalidated. Redis holds nothing that it should not. */
        void missedSome();

        /** Redis has lost data, or this node has only now reached it. Little, if anything, has been missed. */
        void lostTrack();
    }

    /** How a read went; the names are the script's. */
    private enum Reading {
        WHOLE,
        FIRST,
        /** The log has moved on past this node's place. */
        OUTRUN,
        /** The log has gone back in time, or is gone. */
        LOST
    }

    private final Version version;
    private final Listener listener;
    private final Supplier<Duration> longestLife;
    private final String node = RedisTier.nonce();
    // A Redis that lacks what this node wrote has gone back in time, even if it has all that this node read.
    private final AtomicReference<String> written = new AtomicReference<>("");
    private volatile String cursor = "0-0";
    private String epoch = "";
    private long since;
    private String cleared = "";
    private long lastReadAt;

    LogReader(Version version, Listener listener, Supplier<Duration> longestLife) {
        this.version = version;
        this.listener = listener;
        this.longestLife = longestLife;
    }

    String node() {
        return node;
    }

    /** Returns how long the log and the state must last unused: as long as any entry that the epoch voids. */
    Duration keep() {
        return Collections.max(List.of(SHORTEST_KEEP, longestLife.get()));
    }

    void expect(String id) {
        written.set(id);
    }

    boolean isAt(String lastId) {
        return cursor.equals(lastId) && "".equals(written.get());
    }

    /** Reads to the end of the log. */
    synchronized void catchUp(Duration patience, boolean tryWrites) throws RedisUnavailableException {
        boolean more = read(patience, tryWrites);
        while (more) {
            more = read(patience, false);
        }
    }

    private boolean read(Duration patience, boolean tryWrites) throws RedisUnavailableException {
        String witness = requireNonNull(written.get());
        long askedAt = System.nanoTime();
        ScriptReply reply = version.link.evalAnyway(
                patience,
                LogScripts.READ,
                version.keys,
                arguments(
                        cursor,
                        witness,
                        since,
                        cleared,
                        lastReadAt,
                        Version.newEpoch(),
                        keep().toSeconds(),
                        tryWrites ? 1 : 0));
        Reading reading = Reading.valueOf(reply.text(1));
        // Before any entry is dropped, or it could be read again from Redis.
        version.entries.setEpoch(reply.text(3));
        version.entries.setServerTime(reply.integer(0), askedAt);
        boolean wasCleared = reading != Reading.FIRST && !reply.text(5).equals(cleared);
        if (reading == Reading.LOST
                || reading == Reading.FIRST
                || (!wasCleared && !reply.text(3).equals(epoch))) {
            listener.lostTrack();
        }
        if (reading == Reading.OUTRUN || wasCleared) {
            listener.missedSome();
        }
        for (int i = FIRST_ENTRY; i < reply.size(); i += 3) {
            if (!reply.text(i + 2).equals(node)) {
                listener.invalidated(
                        requireNonNull(reply.bytes(i)), reply.text(i + 1).equals(Courier.EARLY));
            }
        }
        lastReadAt = reply.integer(0);
        cursor = reply.text(2);
        epoch = reply.text(3);
        since = reply.integer(4);
        cleared = reply.text(5);
        written.compareAndSet(witness, "");
        // Markers are left out of the reply, so a full batch may look a little short.
        return (reply.size() - FIRST_ENTRY) / 3 > LogScripts.BATCH / 2;
    }
}
