package dev.cachelint.guard.invalidation;

import static dev.cachelint.guard.redis.RedisLink.arguments;

import dev.cachelint.guard.redis.RedisLink;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.ScriptReply;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** One version of a cache in Redis: its entries, its log and its state. */
final class Version {
    /** The id of what was logged, and the other versions that must hear of it too. */
    record Logged(String id, List<Integer> peers) {}

    final String namespace;
    final int number;
    final RedisTier entries;
    final RedisLink link;
    /** The log, the state, and a key to try writes on. The log's name is their hash tag, so they share a slot. */
    final List<byte[]> keys;

    Version(String namespace, int number, RedisTier entries, RedisLink link) {
        this.namespace = namespace;
        this.number = number;
        this.entries = entries;
        this.link = link;
        // No entry has these keys: theirs go on with a colon.
        String log = name() + "#invalidations";
        keys = arguments(log, name() + "#state{" + log + "}", name() + "#probe{" + log + "}");
    }

    String name() {
        return name(number);
    }

    Version sibling(int other) {
        return new Version(namespace, other, entries.sibling(name(other)), link);
    }

    Logged append(Duration keep, String field, String node, List<byte[]> texts, boolean evenIfDown)
            throws RedisUnavailableException {
        List<byte[]> arguments = arguments(keep.toSeconds(), field, node);
        arguments.addAll(texts);
        return log(LogScripts.APPEND, arguments, evenIfDown);
    }

    Logged clear(Duration keep, boolean evenIfDown) throws RedisUnavailableException {
        return log(LogScripts.CLEAR, arguments(keep.toSeconds(), newEpoch()), evenIfDown);
    }

    void introduce(int peer, long millis, Duration patience) throws RedisUnavailableException {
        link.evalAnyway(patience, LogScripts.INTRODUCE, keys.subList(0, 2), arguments(peer, millis));
    }

    static String newEpoch() {
        return RedisTier.nonce().substring(8);
    }

    private Logged log(LuaScript script, List<byte[]> arguments, boolean evenIfDown) throws RedisUnavailableException {
        ScriptReply reply = evenIfDown
                ? link.evalAnyway(link.timeout(), script, keys.subList(0, 2), arguments)
                : link.eval(script, keys.subList(0, 2), arguments);
        return new Logged(
                reply.text(0),
                IntStream.range(1, reply.size())
                        .mapToObj(i -> (int) reply.integer(i))
                        .toList());
    }

    private String name(int version) {
        return namespace + ":v" + version;
    }
}
