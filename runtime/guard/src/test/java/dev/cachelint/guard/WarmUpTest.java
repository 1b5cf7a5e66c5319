package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class WarmUpTest extends CacheFixture {
    private final List<WarmUp.Progress> reports = new ArrayList<>();

    @Test
    void loadsHottestFirstInBatchesAndPassesOverFailures() throws InterruptedException {
        List<String> order = new ArrayList<>();
        var cache = closing(patient().build(connect(Client.JEDIS), key -> {
            order.add(key);
            return Map.of("hot", "a", "warm", "b", "cool", "c", "cold", "d")
                    .get(key)
                    .toUpperCase(Locale.ROOT);
        }));
        var plan = WarmUp.hottestFirst(Map.of("cool", 5, "hot", 900, "broken", 7, "cold", 1, "warm", 40));

        WarmUp.Progress end = cache.warmUp(plan.withBatches(2, Duration.ofMillis(20)), reports::add);

        assertThat(order).containsExactly("hot", "warm", "broken", "cool", "cold");
        assertThat(reports).extracting(WarmUp.Progress::done).containsExactly(2, 4, 5);
        assertThat(reports.get(0).rest()).isGreaterThanOrEqualTo(Duration.ofMillis(20));
        assertThat(end).hasToString("5 of 5 keys, 1 failed");
        assertThat(entry("cold")).endsWith("\"D\"");
        assertThat(read(cache, "hot")).isEqualTo("A");
        assertThat(cache.stats().localHits()).isOne();
    }

    @Test
    void restsLongerWhenTheLoaderIsSlowAndLoadsNothingThatRedisHas() throws InterruptedException {
        database.delayMillis = 50;
        var plan = WarmUp.inOrder(List.of("1", "2", "3")).withBatches(2, Duration.ZERO);

        node(patient()).warmUp(plan, reports::add);
        node(patient()).warmUp(plan, progress -> {});

        assertThat(reports.get(0).rest()).isGreaterThanOrEqualTo(Duration.ofMillis(100));
        assertThat(database.loads).hasValue(3);
    }

    @Test
    void waitsWhileTheLimitRefusesAndNeverTakesTheFallback() throws Exception {
        database.rows.put("7", "tea");
        var cache = node(patient().limit(1, Duration.ZERO).fallback(key -> "fallback"));
        database.hold();
        Future<String> busy = inBackground(() -> read(cache, "other"));
        database.awaitRunning(1);
        var end = inBackground(() -> cache.warmUp(WarmUp.inOrder(List.of("7")), reports::add));
        Await.until("it has been refused twice", () -> cache.stats().rejections() >= 2);

        database.release();

        assertThat(end.get().failed()).isZero();
        assertThat(busy.get()).isNull();
        assertThat(entry("7")).endsWith("\"tea\"");
    }

    @Test
    void loadsEachBatchInOneQueryAndKeyByKeyIfThatFails() throws InterruptedException {
        List<Integer> queries = new ArrayList<>();
        var cache = node(patient().bulkLoader(keys -> {
            queries.add(keys.size());
            return keys.contains("24") ? null : Map.of();
        }));

        var end = cache.warmUp(WarmUp.inOrder(keys(25)).withBatches(10, Duration.ZERO), reports::add);

        assertThat(queries).containsExactly(10, 10, 5);
        assertThat(database.loads).hasValue(5);
        assertThat(end).hasToString("25 of 25 keys, 0 failed");
    }

    @Test
    void stopsWhenInterrupted() {
        var cache = node(patient());
        var plan = WarmUp.inOrder(List.of("1", "2")).withBatches(1, LONG);

        assertThatThrownBy(() ->
                        cache.warmUp(plan, progress -> Thread.currentThread().interrupt()))
                .isInstanceOf(InterruptedException.class);
        assertThat(database.loads).hasValue(1);
    }
}
