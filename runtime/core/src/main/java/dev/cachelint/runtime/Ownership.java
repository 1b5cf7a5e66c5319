package dev.cachelint.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.singletonList;

import java.util.Arrays;

/** A key and an owner token: the commands that touch the key only if it is free, or still holds the token. */
final class Ownership {
    private static final int INTERRUPTED_ATTEMPTS = 3;
    private static final String IF_OWNER = "if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end\n";
    private static final LuaScript OWNS = LuaScript.of(IF_OWNER + "return 1");
    private static final LuaScript DELETE = LuaScript.of(IF_OWNER + "return redis.call('DEL', KEYS[1])");
    // Never shortens, so that a renewal and a longer extension may arrive in either order.
    private static final LuaScript EXTEND = LuaScript.of(IF_OWNER
            + "if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[2]) then redis.call('PEXPIRE', KEYS[1], ARGV[2]) end\n"
            + "return 1");

    private final RedisPort redis;
    private final byte[] key;
    private final byte[] token;

    Ownership(RedisPort redis, byte[] key, byte[] token) {
        this.redis = redis;
        this.key = key;
        this.token = token;
    }

    boolean take(long nanos) {
        try {
            // A client that lost the reply sends the command again, and is then refused by its own token.
            return redis.setIfAbsent(key, token, millis(nanos)) || isOwner();
        } catch (RuntimeException e) {
            if (wasInterrupted(e)) {
                Thread.currentThread().interrupt();
            }
            // The command may have run all the same, and would block others for a whole lease.
            try {
                delete(false);
            } catch (RuntimeException second) {
                e.addSuppressed(second);
            }
            throw e;
        }
    }

    boolean extend(long nanos) {
        byte[] millis = Long.toString(millis(nanos)).getBytes(UTF_8);
        return redis.eval(EXTEND, singletonList(key), Arrays.asList(token, millis))
                        .integer(0)
                == 1;
    }

    /**
     * Deletes the key if it holds the token, also on an interrupted thread, where clients and pools refuse to wait.
     *
     * @param presumedOwner the answer to give if the reply of a delete that may have worked was lost
     */
    boolean delete(boolean presumedOwner) {
        boolean interrupted = Thread.interrupted();
        boolean owner = false;
        try {
            for (int attempt = 1; ; attempt++) {
                try {
                    // Where a repeated delete cannot be told from a lost lock, ask first: that bears repeating.
                    owner = owner || (presumedOwner && redis.resendsUnseen() && isOwner());
                    ScriptReply reply = redis.eval(DELETE, singletonList(key), singletonList(token));
                    return owner || reply.integer(0) == 1 || (presumedOwner && (attempt > 1 || reply.wasResent()));
                } catch (RuntimeException e) {
                    if (!wasInterrupted(e)) {
                        throw e;
                    }
                    interrupted = true;
                    if (attempt == INTERRUPTED_ATTEMPTS) {
                        throw e;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isOwner() {
        return redis.eval(OWNS, singletonList(key), singletonList(token)).integer(0) == 1;
    }

    // Rounds up: Redis must keep the key for at least as long as the holder counts on it.
    private static long millis(long nanos) {
        return (nanos + 999_999) / 1_000_000;
    }

    /** Clears the thread's flag. Lettuce sets it when it gives up a wait; a pool only wraps the exception. */
    private static boolean wasInterrupted(RuntimeException failure) {
        boolean interrupted = Thread.interrupted();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            interrupted |= cause instanceof InterruptedException;
        }
        return interrupted;
    }
}
