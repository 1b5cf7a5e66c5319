package dev.cachelint.runtime.stress;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import redis.clients.jedis.Jedis;

/** The promises that only many processes, crashes or keys can show. */
@Timeout(180)
class StressTest {
    private final RedisServer server = RedisServer.start();
    private final List<Process> workers = new ArrayList<>();

    @AfterEach
    void stop() {
        workers.forEach(Process::destroyForcibly);
        server.close();
    }

    @Test
    void processesThatIncrementUnderTheLockLoseNoUpdate() throws Exception {
        server.call("SET", "counter", "0");
        for (int i = 0; i < 3; i++) {
            workers.add(Worker.start(Worker.Job.COUNT_UNDER_LOCK, server));
        }
        Await.until("all are ready", () -> "3".equals(server.call("GET", "ready")));
        server.call("RPUSH", "go", "1", "2", "3");

        for (Process worker : workers) {
            String output = new String(worker.getInputStream().readAllBytes(), UTF_8);
            assertThat(worker.waitFor()).as(output).isZero();
        }
        assertThat(server.call("GET", "counter")).isEqualTo(Integer.toString(3 * Worker.INCREMENTS));
    }

    @Test
    void writersKilledAtRandomLeaveNoKeyWithoutATtl() throws Exception {
        for (int i = 0; i < 6; i++) {
            killAtRandom(Worker.Job.WRITE);
        }
        assertThat(keysWithoutTtl()).isZero();
    }

    @Test
    void theSameKillsCatchAWriteFollowedByAnExpire() throws Exception {
        for (int i = 0; i < 20 && keysWithoutTtl() == 0; i++) {
            killAtRandom(Worker.Job.WRITE_THEN_EXPIRE);
        }
        assertThat(keysWithoutTtl()).isPositive();
    }

    @Test
    void aHundredThousandKeysFillTheirWindowEvenly() {
        // So long that the time the test takes moves no key far.
        Ttl ttl = Ttl.atMost(Duration.ofDays(100));
        try (Jedis jedis = new Jedis(RedisServer.HOST, server.port(), 60_000)) {
            ExpiringWrites.of(JedisAdapter.of(jedis))
                    .setAll(IntStream.range(0, 100_000).boxed().collect(toMap(i -> "product:" + i, i -> "v")), ttl);
        }
        List<Long> ttls = ttls();
        long min = ttl.min().toMillis();
        long max = ttl.max().toMillis();
        assertThat(ttls).hasSize(100_000).allMatch(left -> left > min - 180_000 && left <= max);

        int[] twentieths = new int[20];
        ttls.forEach(left -> twentieths[(int) ((left - min) * 20 / (max - min + 1))]++);
        // 5,000 each, give or take seven standard deviations.
        assertThat(IntStream.of(twentieths)).allSatisfy(keys -> assertThat(keys).isBetween(4_500, 5_500));
    }

    private void killAtRandom(Worker.Job job) throws IOException, InterruptedException {
        long target = server.integer("DBSIZE") + ThreadLocalRandom.current().nextInt(200, 2_000);
        Process writer = Worker.start(job, server);
        workers.add(writer);
        Await.until("the writer is at work", () -> server.integer("DBSIZE") > target);
        writer.destroyForcibly().waitFor();
    }

    private long keysWithoutTtl() {
        return ttls().stream().filter(left -> left < 0).count();
    }

    private List<Long> ttls() {
        String script = """
                local all = redis.call('KEYS', '*')
                for i, key in ipairs(all) do all[i] = redis.call('PTTL', key) end
                return all
                """;
        return ((List<?>) server.call("EVAL", script, "0"))
                .stream().map(Long.class::cast).toList();
    }
}
