package dev.cachelint.guard.redis;

import java.util.concurrent.Future;

/** A port that can read without blocking, which spares a Redis hit the trip through another thread. */
public interface AsyncReads {
    /** Sends {@code GET} and returns at once, even if Redis is down. The result is null for an absent key. */
    Future<byte[]> sendGet(byte[] key);
}
