package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RefreshTest extends CacheFixture {
    @Test
    void aStaleValueIsServedWhileOneRefreshRunsAcrossNodes() throws Exception {
        database.rows.put("7", "old");
        read(node(patient().ttl(BRIEF).staleFor(LONG)), "7");
        database.rows.put("7", "new");
        database.hold();
        var nodes = List.of(node(patient()), node(patient()), node(patient()));
        nodes.forEach(cache -> Await.until("it is stale", () -> cache.get("7").isStale()));
        database.awaitRunning(1);

        List<Lookup<String>> answers = together(48, i -> () -> nodes.get(i % 3).get("7"));

        assertThat(answers)
                .allMatch(answer -> answer.isStale() && answer.value().equals(Optional.of("old")));
        assertThat(nodes).allMatch(cache -> cache.stats().queuedRefreshes() <= 1);
        assertThat(redis.integer("TTL", PREFIX + "7")).isBetween(1L, LONG.toSeconds());
        database.release();
        nodes.forEach(cache -> awaitValue(cache, "7", "new"));
        assertThat(nodes).noneMatch(cache -> cache.get("7").isStale());
        assertThat(database.loads).hasValue(2);
    }

    @Test
    void aFailingRefreshKeepsTheValueAndIsTriedAgain() {
        database.rows.put("7", "old");
        var cache = node(patient().ttl(BRIEF).staleFor(LONG));
        read(cache, "7");
        database.failing = true;
        database.rows.put("7", "new");

        Await.until("two refreshes have failed", () -> {
            assertThat(read(cache, "7")).isEqualTo("old");
            return cache.stats().failedLoads() >= 2;
        });

        database.failing = false;
        awaitValue(cache, "7", "new");
    }

    @Test
    void thePhysicalTtlBoundsStalenessInBothTiers() {
        database.rows.put("7", "old");
        var cache = node(patient().ttl(BRIEF).staleFor(Duration.ofMillis(200)));
        read(cache, "7");
        database.failing = true;

        Await.until("Redis has dropped it", () -> entry("7") == null);

        assertThatThrownBy(() -> cache.get("7")).isInstanceOf(LoadFailedException.class);
    }

    @Test
    void fiveThousandStaleKeysLeaveTheQueueBounded() throws Exception {
        int keys = 5_000;
        RedisPort port = connect(Client.JEDIS);
        long staleSince = System.currentTimeMillis() - 60_000;
        redis.call(
                "EVAL",
                "for i = 0, ARGV[1] - 1 do redis.call('SET', ARGV[2] .. i, ARGV[3], 'EX', 3600) end",
                "0",
                Integer.toString(keys),
                PREFIX,
                "1:V:" + staleSince + ":0000000000000:0000000000000000:\"old\"");
        var cache = node(patient(), port);
        database.hold();

        List<Integer> longestQueues = together(8, thread -> () -> {
            int longest = 0;
            for (int key = thread; key < keys; key += 8) {
                assertThat(read(cache, Integer.toString(key))).isEqualTo("old");
                assertThat(cache.get(Integer.toString(key)).isStale()).isTrue();
                longest = Math.max(longest, cache.stats().queuedRefreshes());
            }
            return longest;
        });

        assertThat(Collections.max(longestQueues)).isEqualTo(1_000);
        assertThat(database.loads).hasValue(2);
        assertThat(cache.stats().staleServes()).isEqualTo(2L * keys);
        assertThat(cache.stats().skippedRefreshes()).isPositive();

        database.rows.put("4999", "new");
        database.release();
        awaitValue(cache, "4999", "new");
    }
}
