package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import redis.clients.jedis.RedisClient;

/** One application process for {@link OneLoadTest}: 16 threads that read one key. Takes the port and the lease. */
final class ColdKeyProcess {
    static final int THREADS = 16;
    private static final LuaScript COUNT = LuaScript.of("return redis.call('INCR', KEYS[1])");

    private ColdKeyProcess() {}

    public static void main(String[] arguments) throws Exception {
        RedisPort redis = JedisAdapter.of(RedisClient.create(RedisServer.HOST, Integer.parseInt(arguments[0])));
        Loader<String, String> loader = key -> {
            count(redis, "loads");
            Await.until("the test lets the load end", () -> redis.get("go".getBytes(UTF_8)) != null);
            return "tea";
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (var cache =
                CacheFixture.patient().lease(Duration.parse(arguments[1])).build(redis, loader)) {
            Callable<String> reader = () -> {
                count(redis, "readers");
                return CacheFixture.read(cache, "7");
            };
            for (Future<String> value : threads.invokeAll(Collections.nCopies(THREADS, reader))) {
                System.out.println(value.get());
            }
        } finally {
            threads.shutdown();
        }
    }

    private static void count(RedisPort redis, String counter) {
        redis.eval(COUNT, List.of(counter.getBytes(UTF_8)), List.of());
    }
}
