package dev.cachelint.guard.redis;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.thread.Lane;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every call to one Redis client, bounded by the caches' timeout whatever the client's is. After one call has met
 * silence, callers' calls fail at once until a probe gets through. An error that comes back fails only its call.
 */
public final class RedisLink {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final LuaScript PING = LuaScript.of("return 1");
    // However well a backlog is moving, a call waits no more than so many timeouts.
    private static final int MOST_TIMEOUTS = 20;
    // So many fit well within a timeout.
    private static final int KEYS_AT_ONCE = 250;
    private static final long PAUSE_NANOS = MILLISECONDS.toNanos(50);

    /** How many keys {@link #tryEach} takes. */
    public static final int TRIES_AT_ONCE = 16;

    /** Holds the keys that got no answer: in a Cluster, only their nodes can say that the outage is over. */
    private record Outage(List<byte[]> keys) {}

    private final RedisPort port;
    private final Duration timeout;
    // Apart, so that calls which hang on one shard cannot keep the log on another from being read.
    private final Lane forCallers = new Lane(32);
    private final Lane forUpkeep = new Lane(8);
    private final Lane forProbes = new Lane(2);
    private final Lane forRepairs = new Lane(2 * TRIES_AT_ONCE);
    private final AtomicReference<@Nullable Outage> outage = new AtomicReference<>();
    private final AtomicInteger outages = new AtomicInteger();
    private volatile long replyAt;
    private volatile long slowReplyAt;

    public RedisLink(RedisPort port, Duration timeout) {
        this.port = port;
        this.timeout = timeout;
        replyAt = System.nanoTime() - timeout.toNanos();
        slowReplyAt = replyAt;
    }

    public boolean isUp() {
        return outage.get() == null;
    }

    /** Counts the outages that have begun. */
    public int outages() {
        return outages.get();
    }

    public Duration timeout() {
        return timeout;
    }

    /** Reads keys, where one key may be read on the caller's own thread. */
    public List<byte @Nullable []> get(RedisPort through, List<byte[]> keys, boolean direct)
            throws RedisUnavailableException {
        requireUp();
        if (keys.size() > 1) {
            List<byte @Nullable []> values = new ArrayList<>(keys.size());
            for (int from = 0; from < keys.size(); from += KEYS_AT_ONCE) {
                List<byte[]> some = slice(keys, from);
                values.addAll(call(some, timeout, () -> submit(forCallers, () -> through.getAll(some))));
            }
            return Collections.unmodifiableList(values);
        }
        byte[] key = keys.get(0);
        if (through instanceof AsyncReads async) {
            return Collections.singletonList(call(keys, timeout, () -> async.sendGet(key)));
        }
        if (!direct) {
            return call(keys, timeout, () -> submit(forCallers, () -> Collections.singletonList(through.get(key))));
        }
        try {
            return Collections.singletonList(through.get(key));
        } catch (RuntimeException e) {
            throw RedisUnavailableException.error(e);
        }
    }

    /** Runs a caller's script. */
    public ScriptReply eval(LuaScript script, List<byte[]> keys, List<byte[]> arguments)
            throws RedisUnavailableException {
        requireUp();
        return call(keys, timeout, () -> submit(forCallers, () -> port.eval(script, keys, arguments)));
    }

    /** Runs a caller's script on each list of keys. */
    public List<ScriptReply> evalEach(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments)
            throws RedisUnavailableException {
        requireUp();
        List<ScriptReply> replies = new ArrayList<>(keys.size());
        for (int from = 0; from < keys.size(); from += KEYS_AT_ONCE) {
            List<List<byte[]>> someKeys = slice(keys, from);
            List<List<byte[]>> someArguments = slice(arguments, from);
            List<byte[]> firsts = someKeys.stream().map(ofCall -> ofCall.get(0)).toList();
            replies.addAll(call(
                    firsts, timeout, () -> submit(forCallers, () -> port.evalEach(script, someKeys, someArguments))));
        }
        return replies;
    }

    /** Runs a script even during an outage. */
    public ScriptReply evalAnyway(Duration patience, LuaScript script, List<byte[]> keys, List<byte[]> arguments)
            throws RedisUnavailableException {
        return call(keys, patience, () -> submit(forUpkeep, () -> port.eval(script, keys, arguments)));
    }

    /** Runs a script on each of a few lists of keys apart, even during an outage, and returns for which of them it worked. */
    public List<Boolean> tryEach(LuaScript script, List<List<byte[]>> keys) {
        long sentAt = System.nanoTime();
        List<Future<ScriptReply>> replies = new ArrayList<>();
        keys.forEach(ofCall -> replies.add(submit(forRepairs, () -> port.eval(script, ofCall, List.of()))));
        List<Boolean> worked = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            try {
                await(replies.get(i), keys.get(i), sentAt, timeout);
                worked.add(true);
            } catch (RedisUnavailableException e) {
                worked.add(false);
            }
        }
        return worked;
    }

    /** Ends the outage, if there is one and the nodes that began it answer. */
    public void probe() {
        Outage current = outage.get();
        if (current == null) {
            return;
        }
        // One by one: a pipeline that hangs on one shard keeps its connections to the others.
        for (byte[] key :
                current.keys().subList(0, Math.min(TRIES_AT_ONCE, current.keys().size()))) {
            try {
                call(List.of(key), timeout, () -> submit(forProbes, () -> port.eval(PING, List.of(key), List.of())));
            } catch (RedisUnavailableException e) {
                if (!e.isRefusal()) {
                    return;
                }
            }
        }
        if (outage.compareAndSet(current, null)) {
            LOG.log(Level.INFO, "Redis answers again");
        }
    }

    /** Returns the arguments of a script. One that is no byte array is sent as its text. */
    public static List<byte[]> arguments(Object... values) {
        List<byte[]> encoded = new ArrayList<>(values.length);
        for (Object value : values) {
            encoded.add(value instanceof byte[] bytes ? bytes : value.toString().getBytes(UTF_8));
        }
        return encoded;
    }

    private static <T> List<T> slice(List<T> all, int from) {
        return all.subList(from, Math.min(all.size(), from + KEYS_AT_ONCE));
    }

    private void requireUp() throws RedisUnavailableException {
        if (!isUp()) {
            throw RedisUnavailableException.silence("Redis is down");
        }
    }

    private static <T> Future<T> submit(Lane lane, Callable<T> command) {
        var task = new FutureTask<>(command) {
            @Override
            protected void done() {
                if (isCancelled()) {
                    lane.withdraw(this);
                }
            }
        };
        lane.execute(task);
        return task;
    }

    private <T> T call(List<byte[]> keys, Duration patience, Supplier<Future<T>> send)
            throws RedisUnavailableException {
        long sentAt = System.nanoTime();
        try {
            return await(send.get(), keys, sentAt, patience);
        } catch (RuntimeException e) {
            throw RedisUnavailableException.error(e);
        }
    }

    // The wait is short, so it outlasts an interrupt: an interrupted thread can still invalidate, or give back a lease.
    private <T> T await(Future<T> reply, List<byte[]> keys, long sentAt, Duration patience)
            throws RedisUnavailableException {
        boolean interrupted = false;
        long deadline = sentAt + patience.toNanos();
        try {
            while (true) {
                try {
                    T result = reply.get(deadline - System.nanoTime(), NANOSECONDS);
                    noteReply(sentAt);
                    return result;
                } catch (InterruptedException e) {
                    interrupted = true;
                } catch (TimeoutException e) {
                    deadline = extended(deadline, sentAt, patience.toNanos());
                    long now = System.nanoTime();
                    if (deadline - now <= 0 || (now - sentAt) / MOST_TIMEOUTS > patience.toNanos()) {
                        reply.cancel(true);
                        throw beginOutage(keys, "no answer in " + NANOSECONDS.toMillis(now - sentAt) + " ms");
                    }
                }
            }
        } catch (ExecutionException e) {
            throw RedisUnavailableException.error(requireNonNullElse(e.getCause(), e));
        } catch (RuntimeException cancelled) {
            throw RedisUnavailableException.error(cancelled);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void noteReply(long sentAt) {
        long now = System.nanoTime();
        replyAt = now;
        if (now - sentAt > timeout.toNanos() / 4) {
            slowReplyAt = now;
        }
    }

    /** Returns a later deadline if Redis is not simply silent. */
    private long extended(long deadline, long sentAt, long patience) {
        long now = System.nanoTime();
        // Late replies to other calls show a backlog that is moving.
        long left = slowReplyAt + timeout.toNanos() - now;
        // Prompt ones show that another shard is well, or that this call is unlucky in the client's pool.
        if (replyAt - sentAt > patience / 2) {
            left = Math.max(left, sentAt + 2 * patience - now);
        }
        // A thread that wakes long after its deadline was paused, along with the one that reads the replies.
        if (now - deadline > PAUSE_NANOS) {
            left = Math.max(left, PAUSE_NANOS);
        }
        return now + left;
    }

    private RedisUnavailableException beginOutage(List<byte[]> keys, String why) {
        if (outage.compareAndSet(null, new Outage(keys))) {
            outages.incrementAndGet();
            LOG.log(Level.WARNING, "The guarded caches go on without Redis: " + why);
        }
        return RedisUnavailableException.silence(why);
    }
}
