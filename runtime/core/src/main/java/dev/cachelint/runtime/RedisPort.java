package dev.cachelint.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The few commands that the helpers need from a Redis client, on raw bytes. The Jedis, Lettuce and Spring adapters
 * implement it; applications usually pass one to {@link ExpiringWrites} or {@link RedisLocks} and call nothing here.
 *
 * <p>Each call blocks, within the client's own timeout, and throws the client's own exceptions. A call that needs a
 * reply throws {@link IllegalStateException} and sends nothing when its connection is inside a pipeline or
 * {@code MULTI}, where the reply would come too late.
 */
public interface RedisPort {
    /** Runs {@code GET}, in one round trip. Returns null if the key is absent. */
    byte @Nullable [] get(byte[] key);

    /** Runs {@link #get} for each key, pipelined where the client can. The keys may lie in any Cluster slots. */
    default List<byte @Nullable []> getAll(List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(get(key)));
        return values;
    }

    /** Runs {@code SET key value PX ttlMillis}. */
    void set(byte[] key, byte[] value, long ttlMillis);

    /** Runs {@code SET key value NX PX ttlMillis}, and returns whether the key was written. */
    boolean setIfAbsent(byte[] key, byte[] value, long ttlMillis);

    /** Runs {@link #set} for each entry, pipelined where the client can. The keys may lie in any Cluster slots. */
    void setAll(List<ExpiringEntry> entries);

    /**
     * Runs a script by its digest, in one round trip. If the server answers {@code NOSCRIPT}, as it does after a
     * restart or a failover, sends the source in a second one.
     *
     * @param keys at least one key; in a Cluster, all in one slot
     */
    ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments);

    /**
     * Runs a script many times, pipelined where the client can. Each call's keys may lie in another Cluster slot. A call
     * that got an error or no reply may be made again, so the script must bear being repeated.
     *
     * @param keys one list for each call
     * @param arguments one list for each call
     */
    default List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments) {
        List<ScriptReply> replies = new ArrayList<>(keys.size());
        for (int i = 0; i < keys.size(); i++) {
            replies.add(eval(script, keys.get(i), arguments.get(i)));
        }
        return replies;
    }

    /** Returns the client behind this port. Ports over one client share the guarded cache's threads and polling. */
    default Object client() {
        return this;
    }

    /** Returns whether the client may send a script twice without {@link ScriptReply#wasResent} telling of it. */
    default boolean resendsUnseen() {
        return false;
    }

    /** Returns whether several threads may use this port at once. Only a port over one bare connection says no. */
    default boolean isThreadSafe() {
        return true;
    }
}
