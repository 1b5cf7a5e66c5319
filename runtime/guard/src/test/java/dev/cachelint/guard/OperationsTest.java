package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Alone, since it counts the threads and reads the log of the whole process. */
@Isolated
class OperationsTest extends CacheFixture {
    private final List<String> logged = new CopyOnWriteArrayList<>();
    private final Logger logger = Logger.getLogger(GuardedCache.class.getName());

    @Test
    void twentyIdleCachesShareThreadsAndPolling() throws InterruptedException {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        RedisPort port = connect(Client.SPRING);
        keys(20).forEach(name -> node(named("kind" + name), port));
        long scripts = calls("evalsha|eval");
        long start = System.nanoTime();

        Thread.sleep(1_000);

        long made = calls("evalsha|eval") - scripts;
        long rounds = Duration.ofNanos(System.nanoTime() - start).toMillis() / 100 + 1;
        assertThat(made).isBetween(1L, 2 * rounds);
        Await.until(
                "few threads are left",
                () -> Thread.getAllStackTraces().keySet().stream()
                                .filter(thread ->
                                        thread.getName().startsWith("cache-lint") && !earlier.contains(thread))
                                .count()
                        <= 4);
    }

    @Test
    void onlyTheFirstCacheOnAClientWaitsForAHungRedis() {
        var port = new FaultyPort(connect(Client.JEDIS));
        List<Thread> waiters = new CopyOnWriteArrayList<>();
        Thread starter = Thread.currentThread();
        server.freeze();
        closing(named("first").redisTimeout(QUICK).build(port, database));
        port.loses = () -> {
            if (Stream.of(starter.getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("evalAnyway"))) {
                waiters.add(starter);
            }
            return false;
        };

        var caches = keys(5).stream()
                .map(name -> closing(named("kind" + name).redisTimeout(QUICK).build(port, database)))
                .toList();

        assertThat(waiters).isEmpty();
        assertThat(caches).noneMatch(cache -> cache.stats().isRedisUp());
        server.thaw();
        caches.forEach(cache -> Await.until("it uses Redis", cache.stats()::isRedisUp));
    }

    @Test
    void theBreakerIsLoggedOnceWithItsCause() {
        listen();
        var cache = node(named("breaking").breaker(breaker -> breaker.waitDurationInOpenState(Duration.ofMillis(20))));
        database.failing = true;
        Await.until(
                "several trials have failed",
                () -> catchThrowable(() -> cache.get("key" + UUID.randomUUID())) != null && database.loads.get() > 25);
        database.failing = false;

        Await.until("it has closed", () -> read(cache, "key" + UUID.randomUUID()) == null && logged.size() > 1);

        assertThat(logged)
                .satisfiesExactly(
                        opened -> assertThat(opened).contains("opens its breaker", "the database is down"),
                        closed -> assertThat(closed).contains("closes its breaker"));
    }

    @ParameterizedTest
    @CsvSource({"SPRING, maxmemory, OOM", "JEDIS, maxmemory, OOM", "LETTUCE, min-replicas-to-write, NOREPLICAS"})
    void refusedWritesAreLoggedOnceWithTheirCause(Client client, String setting, String cause) {
        var cache = node(named("refused"), connect(client));
        listen();
        redis.call("CONFIG", "SET", setting, "1");
        Await.until(
                "the node knows",
                () -> setting.equals("maxmemory") || !cache.stats().isRedisUp());

        keys(20).forEach(cache::get);

        Await.until("it is logged", () -> !logged.isEmpty());
        assertThat(logged).singleElement().asString().contains("refused:v1", cause);
    }

    private static GuardedCacheBuilder<String, String> named(String namespace) {
        return GuardedCache.builder(namespace, 1, KeyFormat.STRING, JsonCodec.of(String.class))
                .redisTimeout(Duration.ofSeconds(30));
    }

    private void listen() {
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord record) {
                logged.add(record.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        logger.addHandler(handler);
        closing(() -> logger.removeHandler(handler));
    }
}
