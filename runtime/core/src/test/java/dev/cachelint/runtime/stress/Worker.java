package dev.cachelint.runtime.stress;

import dev.cachelint.runtime.Backoff;
import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.Window;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Executors;
import redis.clients.jedis.Jedis;

/** Another process that uses the same Redis. */
final class Worker {
    static final int INCREMENTS = 300;

    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Ttl TTL = Ttl.atMost(Duration.ofHours(1));
    private static final int WRITER_THREADS = 8;

    enum Job {
        COUNT_UNDER_LOCK,
        WRITE,
        /** The fault itself, to show that the test would see it. */
        WRITE_THEN_EXPIRE
    }

    private Worker() {}

    static Process start(Job job, RedisServer server) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dslf4j.internal.verbosity=ERROR",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Worker.class.getName(),
                        job.name(),
                        Integer.toString(server.port()))
                .redirectErrorStream(true)
                .start();
    }

    public static void main(String[] arguments) throws InterruptedException {
        Job job = Job.valueOf(arguments[0]);
        int port = Integer.parseInt(arguments[1]);
        if (job == Job.COUNT_UNDER_LOCK) {
            count(connect(port));
            return;
        }
        for (int i = 0; i < WRITER_THREADS; i++) {
            Executors.newSingleThreadExecutor().execute(() -> writeUntilKilled(job, connect(port)));
        }
    }

    private static Jedis connect(int port) {
        return new Jedis(RedisServer.HOST, port, (int) MINUTE.toMillis());
    }

    private static void count(Jedis jedis) throws InterruptedException {
        RedisLocks locks = RedisLocks.of(JedisAdapter.of(jedis))
                .withBackoff(Backoff.exponential().withDelays(Duration.ofMillis(1), Duration.ofMillis(2)));
        jedis.incr("ready");
        jedis.blpop(0, "go");
        for (int i = 0; i < INCREMENTS; i++) {
            try (Lease lease = locks.acquire(LockKey.of("counter"), MINUTE, MINUTE)) {
                long read = Long.parseLong(jedis.get("counter"));
                lease.checkHeld();
                jedis.set("counter", Long.toString(read + 1));
            }
        }
    }

    private static void writeUntilKilled(Job job, Jedis jedis) {
        ExpiringWrites<String, String> writes = ExpiringWrites.of(JedisAdapter.of(jedis));
        while (true) {
            String id = UUID.randomUUID().toString();
            if (job == Job.WRITE_THEN_EXPIRE) {
                jedis.incr(id);
                jedis.expire(id, TTL.nextSeconds());
                continue;
            }
            writes.set("set:" + id, "v", TTL);
            writes.setIfAbsent("nx:" + id, "v", TTL);
            writes.setAll(Map.of("a:" + id, "v", "b:" + id, "v"), TTL);
            writes.increment("count:" + id, Window.fixed(TTL));
            writes.putInHash("hash:" + id, "f", "v", Window.sliding(TTL));
            writes.pushRight("list:" + id, List.of("v"), Window.fixed(TTL));
            writes.addToSet("members:" + id, List.of("v"), Window.sliding(TTL));
            writes.addToSortedSet("ranks:" + id, "v", 1, Window.fixed(TTL));
            writes.addToHyperLogLog("visitors:" + id, List.of("v"), Window.sliding(TTL));
        }
    }
}
