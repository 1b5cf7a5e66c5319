package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisProxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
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
        IntStream.range(0, 1_000).forEach(other -> writer.invalidate("other" + other));
        writer.invalidate("changed");

        assertThat(read(away, "changed")).isEqualTo("old");
        port.mend();

        awaitValue(away, "changed", "new");
        assertThat(away.get("same").isStale()).isFalse();
        assertThat(database.loads).hasValue(3);
    }

    @ParameterizedTest
    @EnumSource
    void aNodeThatTheLogHasOutrunServesNoOldValue(Client client) {
        database.rows.putAll(Map.of("changed", "old", "same", "tea"));
        RedisProxy proxy = closing(RedisProxy.before(server));
        var away = node(defaults().redisTimeout(QUICK), connect(client, proxy));
        Await.until(
                "both are in Redis", () -> away.getAll(List.of("changed", "same")) != null && entry("same") != null);
        proxy.setPaused(true);
        Await.until("it has noticed", () -> !away.stats().isRedisUp());
        database.rows.put("changed", "new");
        var writer = node(patient());
        writer.invalidate("changed");
        writer.invalidateAll(keys(10_300));

        proxy.setPaused(false);
        Await.until("it is back", away.stats()::isRedisUp);

        assertThat(read(away, "changed")).isEqualTo("new");
        assertThat(away.get("same").isStale()).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void allKeysAreInvalidatedWithoutVisitingAny(Client client) throws Exception {
        keys(20).forEach(key -> database.rows.put(key, "old"));
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        keys(19).forEach(other::get);
        CountDownLatch slowLoad = database.hold();
        Future<String> slowRead = inBackground(() -> read(other, "19"));
        database.awaitRunning(1);
        database.admitNewLoads();
        keys(20).forEach(key -> database.rows.put(key, "new"));

        assertThat(writer.invalidateAll()).isTrue();

        assertThat(entry("0")).endsWith("\"old\"");
        assertThat(calls("keys|scan")).isZero();
        slowLoad.countDown();
        slowRead.get();
        assertThat(read(writer, "0")).isEqualTo("new");
        assertThat(read(node(patient(), connect(client)), "1")).isEqualTo("new");
        assertThat(read(writer, "19")).isEqualTo("new");
        keys(20).forEach(key -> awaitValue(other, key, "new"));
        int loads = database.loads.get();
        assertThat(read(node(patient()), "5")).isEqualTo("new");
        assertThat(database.loads).as("entries of the new epoch are hits").hasValue(loads);
    }

    @Test
    void anInvalidationOfAllKeysThatMissesRedisIsKept() {
        database.rows.put("7", "old");
        var port = new FaultyPort(connect(Client.JEDIS));
        var writer = node(patient(), port);
        var other = node(patient());
        read(other, "7");
        database.rows.put("7", "new");
        port.cut();

        assertThat(writer.invalidateAll()).isFalse();

        port.mend();
        assertThat(read(writer, "7")).isEqualTo("new");
        awaitValue(other, "7", "new");
        Await.until("none is pending", () -> writer.stats().pendingInvalidations() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void aPutReachesEveryNodeAndWinsOverASlowerLoad(Client client) throws Exception {
        database.rows.putAll(Map.of("7", "old", "8", "old"));
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        read(other, "8");
        database.hold();
        Future<String> slowRead = inBackground(() -> read(other, "7"));
        database.awaitRunning(1);

        assertThat(writer.put("7", "put")).isTrue();
        assertThat(writer.put("8", null)).isTrue();

        database.release();
        slowRead.get();
        assertThat(read(writer, "7")).isEqualTo("put");
        assertThat(read(other, "7")).isEqualTo("put");
        Await.until("the row is gone", () -> other.get("8").value().isEmpty());
        assertThat(database.loads).hasValue(2);
    }

    @Test
    void aValueThatIsBuiltFromAnotherCacheIsBuiltFromItsCurrentRows() {
        var writer = node(patient());
        var rows = node(patient());
        var pages = patient().buildWithoutRedis(key -> "page of " + read(rows, "7"));

        for (String version : keys(20)) {
            database.rows.put("7", version);
            writer.invalidate("7");
            assertThat(read(pages, version)).isEqualTo("page of " + version);
        }
    }

    @Test
    void aPutThatMissesRedisIsServedHereAndInvalidatesElsewhere() {
        database.rows.put("7", "old");
        var port = new FaultyPort(connect(Client.JEDIS));
        var writer = node(patient(), port);
        var other = node(patient());
        read(other, "7");
        port.cut();

        assertThat(writer.put("7", "new")).isFalse();

        assertThat(read(writer, "7")).isEqualTo("new");
        database.rows.put("7", "new");
        port.mend();
        awaitValue(other, "7", "new");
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
        Await.until("none is pending", () -> cache.stats().pendingInvalidations() == 0);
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
