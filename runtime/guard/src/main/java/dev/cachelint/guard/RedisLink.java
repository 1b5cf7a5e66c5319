package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every call to Redis, bounded by the cache's timeout whatever the client's is. After one call has timed out, the rest
 * fail at once until a probe gets through. An error that comes back in time holds nobody up, and fails only its call.
 */
final class RedisLink {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final LuaScript PING = LuaScript.of("return 1");
    private static final int THREADS = 32;
    private static final int QUEUE_SIZE = 10_000;

    /** Holds the key that got no answer: in a Cluster, only that key's node can say that the outage is over. */
    private static final class Outage {
        final byte[] key;

        Outage(byte[] key) {
            this.key = key;
        }
    }

    private final String cache;
    private final RedisPort port;
    private final Duration timeout;
    private final boolean directReads;
    private final ThreadPoolExecutor workers;
    private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();
    private volatile long serverClockOffset = System.currentTimeMillis() - NANOSECONDS.toMillis(System.nanoTime());

    RedisLink(Settings<?, ?> settings, RedisPort port) {
        cache = settings.name();
        timeout = settings.redisTimeout();
        directReads = settings.directReads();
        this.port = port;
        workers = Threads.pool(cache, "redis", THREADS, QUEUE_SIZE);
    }

    boolean isUp() {
        return outage.get() == null;
    }

    byte @Nullable [] get(byte[] key) throws RedisUnavailableException {
        requireUp();
        return this.<byte @Nullable []>call(key, timeout, () -> sendGet(key));
    }

    /** Runs a script on one key. An argument that is no byte array is sent as its text. */
    ScriptReply eval(LuaScript script, byte[] key, Object... arguments) throws RedisUnavailableException {
        requireUp();
        return evalAnyway(timeout, script, key, arguments);
    }

    /** Runs a script even during an outage. */
    ScriptReply evalAnyway(Duration patience, LuaScript script, byte[] key, Object... arguments)
            throws RedisUnavailableException {
        List<byte[]> encoded = Stream.of(arguments)
                .map(argument -> argument instanceof byte[] bytes
                        ? bytes
                        : argument.toString().getBytes(UTF_8))
                .toList();
        return call(key, patience, () -> submit(() -> port.eval(script, List.of(key), encoded)));
    }

    void markDown(byte[] key, RedisUnavailableException cause) {
        if (outage.compareAndSet(null, new Outage(key))) {
            LOG.log(Level.WARNING, "The cache " + cache + " goes on without Redis: " + cause.getMessage());
        }
    }

    /** Ends the outage, if there is one and the node that began it answers. */
    void probe() throws RedisUnavailableException {
        Outage current = outage.get();
        if (current != null) {
            evalAnyway(timeout, PING, current.key);
            if (outage.compareAndSet(current, null)) {
                LOG.log(Level.INFO, "The cache " + cache + " uses Redis again");
            }
        }
    }

    /** Returns the server's time in epoch milliseconds, so that this machine's clock need not be right. */
    long serverTime() {
        return NANOSECONDS.toMillis(System.nanoTime()) + serverClockOffset;
    }

    void setServerTime(long millis) {
        serverClockOffset = millis - NANOSECONDS.toMillis(System.nanoTime());
    }

    void close() {
        workers.shutdown();
    }

    private void requireUp() throws RedisUnavailableException {
        if (!isUp()) {
            throw new RedisUnavailableException("Redis is down", null);
        }
    }

    private Future<byte @Nullable []> sendGet(byte[] key) {
        if (port instanceof AsyncReads async) {
            return async.sendGet(key);
        }
        return directReads ? CompletableFuture.completedFuture(port.get(key)) : submit(() -> port.get(key));
    }

    private <T extends @Nullable Object> Future<T> submit(Callable<T> command) {
        return workers.submit(command);
    }

    // The wait is short, so it outlasts an interrupt: an interrupted thread can still invalidate, or give back a lease.
    private <T extends @Nullable Object> T call(byte[] key, Duration patience, Supplier<Future<T>> send)
            throws RedisUnavailableException {
        boolean interrupted = false;
        try {
            Future<T> reply = send.get();
            long deadline = System.nanoTime() + patience.toNanos();
            while (true) {
                try {
                    return reply.get(deadline - System.nanoTime(), NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (TimeoutException e) {
                    reply.cancel(true);
                    var silence = new RedisUnavailableException("no answer in " + patience.toMillis() + " ms", e);
                    markDown(key, silence);
                    throw silence;
                }
            }
        } catch (ExecutionException e) {
            throw new RedisUnavailableException(String.valueOf(e.getCause()), e.getCause());
        } catch (RuntimeException e) {
            throw new RedisUnavailableException(e.toString(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
