package dev.cachelint.guard.invalidation;

import dev.cachelint.guard.redis.RedisUnavailableException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Carries invalidations to every live version of a cache. The entry is deleted first and the log told second: a node
 * that hears of an invalidation must not find the old value in Redis.
 */
final class Courier {
    static final String FROM = "from";
    static final String EARLY = "early";

    private final Version own;
    private final LogReader reader;

    Courier(Version own, LogReader reader) {
        this.own = own;
        this.reader = reader;
    }

    void deliver(List<byte[]> texts) throws RedisUnavailableException {
        own.entries.delete(texts);
        deliverReplaced(texts);
    }

    /** Does all but delete this version's entries. */
    void deliverReplaced(List<byte[]> texts) throws RedisUnavailableException {
        for (Version peer : log(FROM, texts, false)) {
            peer.entries.delete(texts);
            peer.append(Duration.ZERO, FROM, reader.node(), texts, false);
        }
    }

    /** Tells the nodes to keep away from these entries until they have been deleted. */
    void warn(List<byte[]> texts, boolean evenIfDown) throws RedisUnavailableException {
        for (Version peer : log(EARLY, texts, evenIfDown)) {
            peer.append(Duration.ZERO, EARLY, reader.node(), texts, evenIfDown);
        }
    }

    /** Delivers each of a few keys apart, even during an outage, and returns for which that worked. */
    List<Boolean> tryDeliverEach(List<byte[]> texts) throws RedisUnavailableException {
        List<Boolean> done = own.entries.tryDeleteEach(texts);
        if (!done.contains(true)) {
            return done;
        }
        List<Boolean> everywhere = new ArrayList<>(done);
        for (Version peer : log(FROM, where(done, texts), true)) {
            List<Boolean> deleted = peer.entries.tryDeleteEach(texts);
            peer.append(Duration.ZERO, FROM, reader.node(), where(deleted, texts), true);
            IntStream.range(0, texts.size()).forEach(i -> everywhere.set(i, everywhere.get(i) && deleted.get(i)));
        }
        return everywhere;
    }

    /** Voids every entry by a new epoch, which this node adopts before it returns. */
    void clear(boolean evenIfDown) throws RedisUnavailableException {
        Version.Logged logged = own.clear(reader.keep(), evenIfDown);
        reader.expect(logged.id());
        for (int peer : logged.peers()) {
            own.sibling(peer).clear(reader.keep(), evenIfDown);
        }
        reader.catchUp(own.link.timeout(), false);
    }

    private List<Version> log(String field, List<byte[]> texts, boolean evenIfDown) throws RedisUnavailableException {
        Version.Logged logged = own.append(reader.keep(), field, reader.node(), texts, evenIfDown);
        reader.expect(logged.id());
        return logged.peers().stream().map(own::sibling).toList();
    }

    private static List<byte[]> where(List<Boolean> chosen, List<byte[]> texts) {
        return IntStream.range(0, texts.size())
                .filter(chosen::get)
                .mapToObj(texts::get)
                .toList();
    }
}
