package dev.cachelint.benchmarks.guard;

import dev.cachelint.guard.Codec;
import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.GuardedCacheBuilder;
import dev.cachelint.guard.JsonCodec;
import dev.cachelint.guard.KeyFormat;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * A guarded cache and its rival in one JVM, which alternate by JMH iteration, so that other load on the machine falls
 * on both. {@link Standings} separates their scores.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public abstract class Relay {
    static final Ttl HOUR = Ttl.atMost(Duration.ofHours(1));
    static final Codec<Product> JSON = JsonCodec.of(Product.class);
    static final Long[] IDS = LongStream.range(10_000, 11_024).boxed().toArray(Long[]::new);

    final Deque<AutoCloseable> toClose = new ArrayDeque<>();
    GuardedCache<Long, Product> guarded;
    boolean rivalsTurn;

    static GuardedCacheBuilder<Long, Product> builder() {
        // A pause of the whole machine must not count as an outage.
        return GuardedCache.builder("product", 1, KeyFormat.LONG, JSON)
                .ttl(HOUR)
                .redisTimeout(Duration.ofMinutes(1));
    }

    abstract GuardedCache<Long, Product> prepare(RedisServer server);

    /** Throws unless every read was the kind of hit that is being measured. */
    abstract void verify();

    @Setup(Level.Trial)
    public void fill() {
        RedisServer server = RedisServer.start();
        toClose.push(server);
        guarded = prepare(server);
        toClose.push(guarded);
        Stream.of(IDS).forEach(guarded::get);
    }

    @TearDown(Level.Iteration)
    public void handOver() {
        rivalsTurn = !rivalsTurn;
    }

    @TearDown(Level.Trial)
    public void finish() throws Exception {
        for (AutoCloseable resource : toClose) {
            resource.close();
        }
        if (guarded.stats().loads() != IDS.length) {
            throw new IllegalStateException("Some reads were loads");
        }
        verify();
    }
}
