package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.ScriptReply;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The cache's recent invalidations, in a capped Redis stream whose entries have one field, {@code key}. This is a
 * released format.
 *
 * <p>Unlike Pub/Sub it works through every client and topology, a reader that was away can catch up, and one that
 * cannot catch up knows it: the entry that it read last is gone.
 */
final class InvalidationLog {
    static final int BATCH = 500;

    // An unused log is gone after a day; a used one is renewed twice a day.
    private static final String KEEP_ALIVE = """
            if redis.call('TTL', KEYS[1]) < 43200 then redis.call('EXPIRE', KEYS[1], 86400) end
            """;

    private static final LuaScript APPEND = LuaScript.of("""
            for _, key in ipairs(ARGV) do redis.call('XADD', KEYS[1], 'MAXLEN', '~', 10000, '*', 'key', key) end
            """ + KEEP_ALIVE);

    // Takes the id read last and a count. Returns the time, 1 if nothing was missed, the new last id, and the keys.
    private static final LuaScript READ = LuaScript.of("""
            local time = redis.call('TIME')
            local reply = {time[1] * 1000 + math.floor(time[2] / 1000)}
            local entries = redis.call('XRANGE', KEYS[1], ARGV[1], '+', 'COUNT', ARGV[2])
            if entries[1] and entries[1][1] == ARGV[1] then
              reply[2], reply[3] = 1, entries[#entries][1]
              for i = 2, #entries do table.insert(reply, entries[i][2][2]) end
            else
              local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
              reply[2], reply[3] = 0, last and last[1] or redis.call('XADD', KEYS[1], '*', 'start', '')
            end
            """ + KEEP_ALIVE + "return reply");

    /** The keys invalidated since the last read, unless the log no longer tells: then it is not {@code complete}. */
    record News(boolean complete, List<byte[]> keys) {}

    private final RedisLink link;
    private final byte[] key;
    private String lastId = "0-0";

    InvalidationLog(String cache, RedisLink link) {
        this.link = link;
        // No entry has this key: theirs go on with a colon.
        key = (cache + "#invalidations").getBytes(UTF_8);
    }

    void append(List<byte[]> keyTexts) throws RedisUnavailableException {
        link.eval(APPEND, key, keyTexts.toArray());
    }

    /** Reads up to {@link #BATCH} keys, even during an outage; a failure begins one. For one thread at a time. */
    News read(Duration patience) throws RedisUnavailableException {
        ScriptReply reply;
        try {
            reply = link.evalAnyway(patience, READ, key, lastId, BATCH + 1);
        } catch (RedisUnavailableException e) {
            link.markDown(key, e);
            throw e;
        }
        link.setServerTime(reply.integer(0));
        lastId = reply.text(2);
        List<byte[]> keys = IntStream.range(3, reply.size())
                .mapToObj(index -> requireNonNull(reply.bytes(index)))
                .toList();
        return new News(reply.integer(1) == 1, keys);
    }
}
