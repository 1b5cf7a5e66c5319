package dev.cachelint.guard;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** A port that can read without blocking, which spares a Redis hit the trip through another thread. */
interface AsyncReads {
    /** Sends {@code GET} and returns at once, even if Redis is down. */
    Future<byte @Nullable []> sendGet(byte[] key);
}
