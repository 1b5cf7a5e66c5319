package dev.cachelint.benchmarks.runtime;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.RedisServer;
import org.openjdk.jmh.annotations.Benchmark;

/** A jittered write against the same client's own {@code SET PX}. */
public class WriteBenchmark extends Duel {
    private static final Ttl JITTERED = Ttl.atMost(Client.TTL);
    private static final String VALUE = "x".repeat(100);

    private ExpiringWrites<String, String> writes;

    @Override
    void prepare(RedisServer server) {
        writes = ExpiringWrites.of(connected.adapter());
    }

    @Benchmark
    public void write() {
        String key = "product:" + nextId();
        if (ourTurn) {
            writes.set(key, VALUE, JITTERED);
        } else {
            connected.ownSet().accept(key, VALUE);
        }
    }
}
