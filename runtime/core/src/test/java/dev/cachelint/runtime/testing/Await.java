package dev.cachelint.runtime.testing;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Polls for a condition, with a bound that holds on a loaded machine. */
public final class Await {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    private Await() {}

    /** Returns once the condition is true. An exception counts as "not yet", and is the cause if time runs out. */
    public static void until(String what, Callable<Boolean> condition) {
        long start = System.nanoTime();
        Exception last = null;
        try {
            while (System.nanoTime() - start < LIMIT.toNanos()) {
                try {
                    if (condition.call()) {
                        return;
                    }
                } catch (InterruptedException e) {
                    throw e;
                } catch (Exception e) {
                    last = e;
                }
                Thread.sleep(10);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting until " + what, e);
        }
        throw new AssertionError("Waited " + LIMIT.toSeconds() + " s in vain until " + what, last);
    }
}
