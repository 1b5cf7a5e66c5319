package dev.cachelint.benchmarks.runtime;

import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.TearDown;
import org.redisson.Redisson;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import org.redisson.config.Config;

/** An uncontended lock and unlock against Redisson's {@code RLock}. Both have a fixed lease and no renewal. */
public class LockBenchmark extends Duel {
    private static final Duration LEASE = Duration.ofSeconds(30);

    private RedisLocks locks;
    private RedissonClient redisson;

    @Override
    void prepare(RedisServer server) {
        locks = RedisLocks.of(connected.adapter());
        Config config = new Config();
        config.useSingleServer().setAddress(server.uri());
        redisson = Redisson.create(config);
    }

    @Benchmark
    @SuppressWarnings("LockNotBeforeTry") // Nothing runs under the lock.
    public void lock() throws InterruptedException {
        if (ourTurn) {
            locks.acquire(LockKey.of("product", nextId()), LEASE).close();
        } else {
            RLock lock = redisson.getLock("lock:product:" + nextId());
            lock.lock(LEASE.toMillis(), TimeUnit.MILLISECONDS);
            lock.unlock();
        }
    }

    @TearDown
    public void stopRedisson() {
        redisson.shutdown();
    }
}
