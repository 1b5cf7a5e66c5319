package dev.cachelint.engine.finding;

import java.util.List;
import java.util.OptionalLong;

/**
 * One TTL of the project, faulty or not.
 *
 * @param keyPattern such as {@code product:*}, or a local cache's name
 * @param millis the length, or the least of a jittered one; empty when it cannot be known
 * @param path the whole call, and the calls that take it to the client
 * @param spreadMillis how much jitter can add, where known
 */
public record TtlEntry(
        Location location,
        String keyPattern,
        OptionalLong millis,
        OptionalLong spreadMillis,
        Verdict verdict,
        Spread spread,
        List<Location> path) {

    public enum Spread {
        FIXED,
        JITTERED,
        /** From the entry, or by code that cannot be read. */
        COMPUTED
    }
}
