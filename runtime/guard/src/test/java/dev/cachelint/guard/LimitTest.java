package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.runtime.testing.Await;
import io.github.resilience4j.circuitbreaker.CircuitBreaker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitTest extends CacheFixture {
    @Test
    void aFullBulkheadRefusesAndTheFallbackIsMarkedAndNeverCached() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().limit(1, Duration.ZERO).fallback(key -> "no " + key));
        database.hold();
        Future<String> busy = inBackground(() -> read(cache, "other"));
        database.awaitRunning(1);

        Lookup<String> degraded = cache.get("7");

        assertThat(degraded.isFallback()).isTrue();
        assertThat(degraded.value()).contains("no 7");
        assertThat(entry("7")).isNull();
        assertThat(cache.stats().rejections()).isOne();
        assertThat(cache.stats().fallbacks()).isOne();
        assertThat(cache.stats().runningLoads()).isOne();
        database.release();
        busy.get();
        assertThat(cache.get("7").isFallback()).isFalse();
        assertThat(read(cache, "7")).isEqualTo("tea");
    }

    @Test
    void withoutAFallbackARefusalIsThrown() {
        var cache = node(patient().limit(1, Duration.ofMillis(10)));
        database.hold();
        Future<String> busy = inBackground(() -> read(cache, "other"));
        database.awaitRunning(1);

        assertUnavailable(cache, "7", Reason.LIMIT_REACHED);
        assertThat(busy).isNotDone();
    }

    @ParameterizedTest
    @EnumSource
    void aColdStartRefusesNobodyAndKeepsToTheLimit(Client client) throws Exception {
        var cache = node(defaults(), connect(client));
        database.delayMillis = 50;

        together(200, i -> () -> read(cache, "key" + i));

        assertThat(database.loads).hasValue(200);
        assertThat(database.mostAtOnce.get()).isBetween(2, 8);
    }

    @Test
    void queriesThatAlwaysTakeOverASecondRefuseNobody() throws Exception {
        var cache = node(defaults());
        database.delayMillis = 1_200;

        together(64, i -> () -> read(cache, "key" + i / 2));

        assertThat(cache.stats().breakerState()).isEqualTo(CircuitBreaker.State.CLOSED);
        assertThat(database.loads).hasValue(32);
        assertThat(database.mostAtOnce).hasValue(8);
    }

    @Test
    void aDatabaseThatHangsRefusesThoseThatQueue() throws Exception {
        var cache = node(defaults());
        database.hold();
        Future<List<String>> hung = inBackground(() -> together(8, i -> () -> read(cache, "key" + i)));
        database.awaitRunning(8);

        assertUnavailable(cache, "7", Reason.LIMIT_REACHED);

        assertThat(database.mostAtOnce).hasValue(8);
        assertThat(hung).isNotDone();
    }

    @Test
    void oneHungKeyLeavesHalfOfThePermits() throws Exception {
        var cache = node(defaults().lease(Duration.ofMillis(20)).maxWait(Duration.ofMillis(30)));
        database.hold();
        for (int i = 0; i < 40; i++) {
            Future<String> unused = inBackground(() -> read(cache, "hung"));
            Thread.sleep(20);
            if (i % 4 == 0) {
                cache.invalidate("hung");
            }
        }
        database.admitNewLoads();

        assertThat(database.running.get()).isBetween(1, 4);
        assertThat(read(cache, "healthy")).isNull();
    }

    @Test
    void aLoaderMayReadThroughItsOwnCache() throws Exception {
        var self = new AtomicReference<GuardedCache<String, String>>();
        var allInside = new CountDownLatch(8);
        var mayNest = new CountDownLatch(1);
        self.set(closing(defaults().build(connect(Client.JEDIS), key -> {
            if (key.startsWith("child")) {
                allInside.countDown();
                mayNest.await();
                return read(self.get(), "12") + "/child";
            }
            return key.equals("0") ? "root" : read(self.get(), Integer.toString(Integer.parseInt(key) - 1));
        })));
        Future<List<String>> children = inBackground(() -> together(8, i -> () -> read(self.get(), "child" + i)));
        allInside.await();
        // This caller queues for a permit, with the very key that the holders of the permits are about to need.
        var outsider = new FutureTask<>(() -> read(self.get(), "12"));
        Thread thread = new Thread(outsider);
        thread.start();
        Await.until(
                "it is queueing",
                () -> Stream.of(thread.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("acquire")));

        mayNest.countDown();

        assertThat(children.get()).containsOnly("root/child");
        assertThat(outsider.get()).isEqualTo("root");
    }

    @Test
    void aLoaderMayJoinAnAsyncReadOnTheSameLimit() {
        LoadLimit limit = LoadLimit.of(1, Duration.ZERO);
        database.rows.put("7", "tea");
        var inner = patient().limit(limit).buildWithoutRedis(database);
        var outer = patient()
                .limit(limit)
                .buildWithoutRedis(key -> inner.getAsync(key).join().value().orElseThrow());

        assertThat(read(outer, "7")).isEqualTo("tea");
    }

    @Test
    void whatWasBuiltOnAFallbackIsNotCached() throws Exception {
        database.rows.put("7", "tea");
        var inner =
                patient().limit(1, Duration.ZERO).fallback(key -> "stand-in").buildWithoutRedis(database);
        var outer = closing(patient().build(connect(Client.JEDIS), key -> "page of " + read(inner, key)));
        database.hold();
        var busy = inner.getAsync("other");
        database.awaitRunning(1);

        assertThat(read(outer, "7")).isEqualTo("page of stand-in");

        database.release();
        busy.get();
        assertThat(read(outer, "7")).isEqualTo("page of tea");
    }

    @Test
    void cachesShareOneLimit() throws Exception {
        LoadLimit limit = LoadLimit.of(3);
        var caches = List.of(
                node(patient().limit(limit)),
                node(defaults(3, JsonCodec.of(String.class)).limit(limit)));
        database.delayMillis = 20;

        together(40, i -> () -> read(caches.get(i % 2), "key" + i));

        assertThat(database.mostAtOnce).hasValue(3);
    }
}
