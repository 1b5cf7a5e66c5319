package dev.cachelint.runtime.jedis;

import dev.cachelint.runtime.ExpiringEntry;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Response;
import redis.clients.jedis.commands.JedisBinaryCommands;
import redis.clients.jedis.commands.PipelineBinaryCommands;
import redis.clients.jedis.exceptions.JedisException;
import redis.clients.jedis.params.SetParams;

/** Pipelined writes on every Jedis from 4 to 8. */
final class JedisPipeline {
    private JedisPipeline() {}

    /** Returns the entries that Redis did not confirm: all of them, if this client has no pipeline to give. */
    static List<ExpiringEntry> trySetAll(JedisBinaryCommands jedis, List<ExpiringEntry> entries) {
        List<Response<String>> replies = new ArrayList<>(entries.size());
        try (Closeable pipeline = open(jedis)) {
            if (pipeline == null) {
                return entries;
            }
            for (ExpiringEntry entry : entries) {
                SetParams expiry = new SetParams().px(entry.ttlMillis());
                replies.add(((PipelineBinaryCommands) pipeline).set(entry.key(), entry.value(), expiry));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<ExpiringEntry> unconfirmed = new ArrayList<>();
        for (int i = 0; i < entries.size(); i++) {
            if (!isConfirmed(replies.get(i))) {
                unconfirmed.add(entries.get(i));
            }
        }
        return unconfirmed;
    }

    private static boolean isConfirmed(Response<String> reply) {
        try {
            return reply.get() != null;
        } catch (JedisException | IllegalStateException refusedOrUnanswered) {
            return false;
        }
    }

    // By reflection, because the method's return type differs between versions, and early 4.x clients lack it.
    private static @Nullable Closeable open(JedisBinaryCommands jedis) {
        try {
            return (Closeable) jedis.getClass().getMethod("pipelined").invoke(jedis);
        } catch (ReflectiveOperationException unavailable) {
            return null;
        }
    }
}
