package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class InvalidationTest extends CacheFixture {
    @ParameterizedTest
    @EnumSource
    void reachesEveryNode(Client client) {
        database.rows.put("7", "old");
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        read(writer, "7");
        read(other, "7");

        database.rows.put("7", "new");

        assertThat(writer.invalidate("7")).isTrue();
        assertThat(read(writer, "7")).isEqualTo("new");
        awaitValue(other, "7", "new");
        assertThat(database.loads).hasValue(2);
    }

    @ParameterizedTest
    @CsvSource({"true, old", "false, old", "true,", "false,"})
    void winsOverASlowerLoad(boolean sameNode, String oldRow) throws Exception {
        database.rows.compute("7", (key, unused) -> oldRow);
        var reader = node(patient());
        var writer = sameNode ? reader : node(patient());
        CountDownLatch slowLoad = database.hold();
        Future<String> slowRead = inBackground(() -> read(reader, "7"));
        database.awaitRunning(1);
        database.admitNewLoads();

        database.rows.put("7", "new");
        writer.invalidate("7");
        assertThat(read(writer, "7")).isEqualTo("new");
        slowLoad.countDown();

        assertThat(slowRead.get()).isEqualTo(oldRow);
        assertThat(entry("7")).endsWith("\"new\"");
        assertThat(read(reader, "7")).isEqualTo("new");
    }

    @Test
    void winsOverASlowerRefresh() {
        database.rows.put("7", "old");
        var writer = node(patient().ttl(BRIEF).staleFor(LONG));
        read(writer, "7");
        var reader = node(patient());
        database.hold();
        Await.until("a refresh is running", () -> reader.get("7").isStale() && database.running.get() == 1);

        database.rows.put("7", "new");
        writer.invalidate("7");
        database.release();

        awaitValue(reader, "7", "new");
        assertThat(entry("7")).endsWith("\"new\"");
    }

    @Test
    void winsOverASlowerLoadWhileRedisIsDown() throws Exception {
        database.rows.put("7", "old");
        var port = new FaultyPort(connect(Client.JEDIS));
        var cache = node(patient(), port);
        port.cut();
        database.hold();
        Future<String> slowRead = inBackground(() -> read(cache, "7"));
        database.awaitRunning(1);

        database.rows.put("7", "new");
        cache.invalidate("7");
        database.release();

        assertThat(slowRead.get()).isEqualTo("old");
        assertThat(read(cache, "7")).isEqualTo("new");
        port.mend();
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 0.03", "4, 0.03"})
    void aSeededRaceLeavesNoStaleValue(long seed, double lostCalls) throws Exception {
        Random random = new Random(seed);
        var versions = new AtomicLongArray(4);
        Loader<String, Long> slowLoader = key -> {
            long version = versions.get(Integer.parseInt(key));
            Thread.sleep(random.nextInt(12));
            return version;
        };
        List<FaultyPort> ports = Stream.generate(() -> new FaultyPort(connect(Client.JEDIS)))
                .limit(3)
                .toList();
        // Leases shorter than some loads bring takeovers into the race.
        var nodes = ports.stream()
                .map(port -> closing(patient(JsonCodec.of(Long.class))
                        .lease(Duration.ofMillis(8))
                        .maxWait(LONG)
                        .build(port, slowLoader)))
                .toList();

        for (int round = 0; round < 12; round++) {
            ports.forEach(port -> port.loses = () -> random.nextDouble() < lostCalls);
            long[] seeds = random.longs(9).toArray();
            together(9, thread -> () -> race(nodes.get(thread % 3), versions, new Random(seeds[thread])));
            ports.forEach(FaultyPort::mend);

            // Nothing expires within the test, so a stale value would stay.
            Await.until(
                    "all nodes agree with the database in round " + round,
                    () -> nodes.stream()
                            .allMatch(cache -> cache.stats().pendingInvalidations() == 0
                                    && IntStream.range(0, versions.length())
                                            .allMatch(key -> version(cache, key) == versions.get(key))));
        }
    }

    private static Void race(GuardedCache<String, Long> cache, AtomicLongArray versions, Random random)
            throws InterruptedException {
        for (int step = 0; step < 8; step++) {
            int key = random.nextInt(versions.length());
            long written = 0;
            if (random.nextInt(3) == 0) {
                written = versions.incrementAndGet(key);
                cache.invalidate(Integer.toString(key));
            }
            assertThat(version(cache, key)).as("a read after its own write").isGreaterThanOrEqualTo(written);
            Thread.sleep(random.nextInt(3));
        }
        return null;
    }

    private static long version(GuardedCache<String, Long> cache, int key) {
        return cache.get(Integer.toString(key)).value().orElseThrow();
    }

    @Test
    void aNodeThatWasCutOffServesItsEntriesThenCatchesUp() {
        database.rows.putAll(Map.of("changed", "old", "same", "tea"));
        var port = new FaultyPort(connect(Client.JEDIS));
        var away = node(patient(), port);
        read(away, "changed");
        read(away, "same");
        port.cut();
        Await.until("it has noticed", () -> !away.stats().isRedisUp());
        database.rows.put("changed", "new");
        var writer = node(patient());
        IntStream.range(0, 2 * InvalidationLog.BATCH).forEach(other -> writer.invalidate("other" + other));
        writer.invalidate("changed");

        assertThat(read(away, "changed")).isEqualTo("old");
        port.mend();

        awaitValue(away, "changed", "new");
        assertThat(away.get("same").isStale()).isFalse();
        assertThat(database.loads).hasValue(3);
    }

    @Test
    void aNodeThatCannotCatchUpRevalidatesEverythingThroughTheLimit() {
        List<String> keys = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
        keys.forEach(key -> database.rows.put(key, "old"));
        var cache = node(patient().limit(3, LONG).refreshes(8, 20));
        keys.forEach(cache::get);
        keys.forEach(key -> database.rows.put(key, "new"));
        database.hold();

        server.restart();

        database.awaitRunning(3);
        assertThat(cache.get("7").isStale()).isTrue();
        assertThat(read(cache, "7")).isEqualTo("old");
        database.release();
        Await.until("all are loaded again, unasked", () -> database.loads.get() == 400);
        keys.forEach(key -> awaitValue(cache, key, "new"));
        assertThat(database.mostAtOnce).hasValue(3);
    }

    @Test
    void anInvalidationThatMissesRedisIsKeptAndDelivered() {
        database.rows.put("7", "old");
        var port = new FaultyPort(connect(Client.JEDIS));
        var writer = node(patient(), port);
        var other = node(patient());
        read(other, "7");
        database.rows.put("7", "new");
        port.cut();

        assertThat(writer.invalidate("7")).isFalse();

        assertThat(writer.stats().pendingInvalidations()).isOne();
        assertThat(read(writer, "7")).isEqualTo("new");
        port.mend();
        awaitValue(other, "7", "new");
        Await.until("none is pending", () -> writer.stats().pendingInvalidations() == 0);
    }

    @Test
    void theOldValueInRedisIsNotReadWhileItsInvalidationIsKept() {
        database.rows.put("7", "old");
        var cache = node(patient());
        read(cache, "7");
        database.rows.put("7", "new");
        redis.call("ACL", "SETUSER", "default", "-del");

        assertThat(cache.invalidate("7")).isFalse();

        assertThat(entry("7")).endsWith("\"old\"");
        assertThat(read(cache, "7")).isEqualTo("new");
        redis.call("ACL", "SETUSER", "default", "+del");
    }

    @Test
    void invalidationsThatCannotBeKeptAreThrown() {
        var cache = node(patient().maxPendingInvalidations(2));
        server.kill();
        List.of("1", "2", "2").forEach(cache::invalidate);

        assertThatThrownBy(() -> cache.invalidate("3"))
                .isInstanceOfSatisfying(
                        InvalidationLostException.class,
                        e -> assertThat(e.keys()).containsExactly("3"));
        assertThatThrownBy(cache::close)
                .isInstanceOfSatisfying(
                        InvalidationLostException.class,
                        e -> assertThat(e.keys()).containsExactlyInAnyOrder("1", "2"));
    }
}
