package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisDeployment;
import dev.cachelint.runtime.testing.RedisProxy;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test its own Redis and database, and closes the caches and clients that it makes. */
@Timeout(120)
abstract class CacheFixture {
    static final String PREFIX = "product:detail:v2:";
    static final String LOG = "product:detail:v2#invalidations";
    static final Duration LONG = Duration.ofHours(1);
    static final Ttl LASTING = Ttl.atMost(LONG);
    static final Duration QUICK = Duration.ofMillis(500);
    static final Ttl BRIEF = Ttl.exactly(Duration.ofMillis(200));

    final Database database = new Database();
    RedisServer server;
    RedisDeployment redis;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

    @BeforeEach
    final void startRedis() {
        server = closing(RedisServer.start());
        redis = server;
    }

    @AfterEach
    final void closeAll() throws Exception {
        database.release();
        threads.shutdownNow();
        closeRest();
    }

    private void closeRest() throws Exception {
        try (AutoCloseable next = toClose.pollLast()) {
            if (next != null) {
                // Nested, so that the newest is closed first and a failure skips none.
                closeRest();
            }
        }
    }

    /** Settings under which nothing expires or times out by itself, however busy the machine. */
    static <V> GuardedCacheBuilder<String, V> patient(Codec<V> codec) {
        return GuardedCache.builder("product:detail", 2, KeyFormat.STRING, codec)
                .ttl(LASTING)
                .missingTtl(LASTING)
                .localTier(100_000, LASTING)
                .lease(LONG)
                .limit(8, LONG)
                .breaker(breaker -> breaker.slowCallDurationThreshold(LONG))
                .redisTimeout(Duration.ofSeconds(30));
    }

    static GuardedCacheBuilder<String, String> patient() {
        return patient(JsonCodec.of(String.class));
    }

    /** The default settings, but for a timeout that keeps a busy machine from looking like an outage. */
    static GuardedCacheBuilder<String, String> defaults() {
        return defaults(2, JsonCodec.of(String.class));
    }

    static <V> GuardedCacheBuilder<String, V> defaults(int version, Codec<V> codec) {
        return GuardedCache.builder("product:detail", version, KeyFormat.STRING, codec)
                .redisTimeout(Duration.ofSeconds(30));
    }

    static List<String> keys(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    final RedisPort connect(Client client, RedisProxy proxy) {
        return client.connect(redis, proxy.port(), toClose::push);
    }

    final <T extends AutoCloseable> T closing(T resource) {
        toClose.push(resource);
        return resource;
    }

    final RedisPort connect(Client client) {
        return client.connect(redis, toClose::push);
    }

    final GuardedCache<String, String> node(GuardedCacheBuilder<String, String> builder) {
        return node(builder, connect(Client.JEDIS));
    }

    final GuardedCache<String, String> node(GuardedCacheBuilder<String, String> builder, RedisPort port) {
        GuardedCache<String, String> cache = closing(builder.build(port, database));
        Await.until("the cache has reached Redis", cache.stats()::isRedisUp);
        return cache;
    }

    final <T> Future<T> inBackground(Callable<T> task) {
        return threads.submit(task);
    }

    /** Runs a task on so many threads at once, and returns their results. */
    final <T> List<T> together(int count, IntFunction<Callable<T>> task) throws Exception {
        List<T> results = new ArrayList<>();
        for (Future<T> result :
                threads.invokeAll(IntStream.range(0, count).mapToObj(task).toList())) {
            results.add(result.get());
        }
        return results;
    }

    /** Returns how often the server has run these commands. */
    final long calls(String commands) {
        return Pattern.compile("cmdstat_(?:" + commands + "):calls=(\\d+)")
                .matcher((String) redis.call("INFO", "commandstats"))
                .results()
                .mapToLong(match -> Long.parseLong(match.group(1)))
                .sum();
    }

    final String entry(String key) {
        return (String) redis.call("GET", PREFIX + key);
    }

    static String read(GuardedCache<String, String> cache, String key) {
        return cache.get(key).value().orElse(null);
    }

    static void awaitValue(GuardedCache<String, String> cache, String key, String value) {
        Await.until(key + " is " + value, () -> value.equals(read(cache, key)));
    }

    static void assertUnavailable(GuardedCache<String, String> cache, String key, Reason reason) {
        assertThatThrownBy(() -> cache.get(key))
                .isInstanceOfSatisfying(
                        CacheUnavailableException.class,
                        e -> assertThat(e.reason()).isEqualTo(reason));
    }
}
