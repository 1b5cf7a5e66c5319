package dev.cachelint.runtime.jedis;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.Response;
import redis.clients.jedis.commands.JedisBinaryCommands;
import redis.clients.jedis.commands.PipelineBinaryCommands;
import redis.clients.jedis.exceptions.JedisException;

/** Pipelines on every Jedis from 4 to 8. */
final class JedisPipeline {
    /** Queues the call with this index. */
    interface Call<R extends @Nullable Object> {
        Response<R> queue(PipelineBinaryCommands pipeline, int index);
    }

    private JedisPipeline() {}

    /** Returns the replies that were no errors, by index: none, if this client has no pipeline to give. */
    static <R extends @Nullable Object> Map<Integer, R> run(JedisBinaryCommands jedis, int from, int to, Call<R> call) {
        List<Response<R>> replies = new ArrayList<>(to - from);
        try (Closeable pipeline = open(jedis)) {
            for (int i = from; pipeline != null && i < to; i++) {
                replies.add(call.queue((PipelineBinaryCommands) pipeline, i));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<Integer, R> answered = new HashMap<>();
        for (int i = 0; i < replies.size(); i++) {
            try {
                answered.put(from + i, replies.get(i).get());
            } catch (JedisException | IllegalStateException refusedOrUnanswered) {
                // The caller makes this call again.
            }
        }
        return answered;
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
