package dev.cachelint.benchmarks.runtime;

import dev.cachelint.runtime.testing.RedisServer;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Two contenders that take turns by JMH iteration, in rounds of ours, theirs, theirs, ours. Other load on the machine,
 * and any drift, then falls on both alike. JMH's own score mixes the two; {@link Report} takes them apart.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(1)
@Warmup(iterations = 40 * Duel.ROUND, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 60 * Duel.ROUND, time = 50, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Duel {
    static final int ROUND = 4;
    private static final int IDS = 10_000;

    @Param
    public Client client;

    Client.Connected connected;
    boolean ourTurn;

    private RedisServer server;
    private int iteration;
    private int id;

    static boolean isOurs(int iteration) {
        return iteration % ROUND == 0 || iteration % ROUND == ROUND - 1;
    }

    abstract void prepare(RedisServer server);

    int nextId() {
        id = (id + 1) % IDS;
        return id;
    }

    @Setup(Level.Trial)
    public void start() {
        server = RedisServer.start();
        connected = client.connect(server.port());
        prepare(server);
    }

    @Setup(Level.Iteration)
    public void takeTurns() {
        ourTurn = isOurs(iteration++);
    }

    @TearDown(Level.Trial)
    public void stop() {
        connected.close().run();
        server.close();
    }
}
