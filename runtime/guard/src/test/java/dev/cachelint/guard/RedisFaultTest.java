package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisCluster;
import dev.cachelint.runtime.testing.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A Redis that answers, and yet is not well. */
class RedisFaultTest extends CacheFixture {
    @ParameterizedTest
    @EnumSource
    void entriesThatComeBackFromASnapshotAreVoid(Client client) {
        var cache = node(patient(), connect(client));
        setAll("old");
        cache.getAll(keys(20));
        redis.call("SAVE");
        setAll("new");
        cache.invalidateAll(keys(20));
        cache.getAll(keys(10));

        server.restart();

        Await.until(
                "it has begun an epoch",
                () -> !"".equals(redis.call("HGET", "product:detail:v2#state{" + LOG + "}", "epoch")));
        var latecomer = node(patient(), connect(client));
        read(cache, "marker");
        latecomer.put("marker", "heard");
        awaitValue(cache, "marker", "heard");
        for (String key : keys(20)) {
            assertThat(read(cache, key)).isEqualTo("new");
            assertThat(read(latecomer, key)).isEqualTo("new");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void afterALossEntriesAreStaleOrIfThatIsRuledOutGone(boolean mayBeStale) throws InterruptedException {
        var cache = node(patient().staleFor(mayBeStale ? LONG : Duration.ZERO));
        setAll("old");
        cache.getAll(keys(2));
        setAll("new");

        server.restart();
        Await.until("it has seen the loss", () -> !cache.get("0").toString().equals("Lookup[FRESH, Optional[old]]"));

        assertThat(cache.get("1"))
                .hasToString(mayBeStale ? "Lookup[STALE, Optional[old]]" : "Lookup[FRESH, Optional[new]]");
        awaitValue(cache, "1", "new");
    }

    @ParameterizedTest
    @EnumSource
    void aFullRedisStillCarriesInvalidations(Client client) {
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        setAll("old");
        other.getAll(keys(2));
        redis.call("CONFIG", "SET", "maxmemory", "1");
        setAll("new");

        assertThat(writer.invalidate("0")).isTrue();
        awaitValue(other, "0", "new");
        assertThat(writer.invalidateAll()).isTrue();
        awaitValue(other, "1", "new");
    }

    @ParameterizedTest
    @CsvSource({
        "LETTUCE, CONFIG SET min-replicas-to-write 1, CONFIG SET min-replicas-to-write 0",
        "JEDIS, CONFIG SET min-replicas-to-write 1, CONFIG SET min-replicas-to-write 0",
        "SPRING, CONFIG SET min-replicas-to-write 1, CONFIG SET min-replicas-to-write 0",
        "LETTUCE, ACL SETUSER default -xadd, ACL SETUSER default +xadd",
        "JEDIS, ACL SETUSER default -del, ACL SETUSER default +del",
        "SPRING, ACL SETUSER default -xtrim, ACL SETUSER default +xtrim"
    })
    void aNodeKnowsWhenInvalidationsCannotBeWritten(Client client, String fault, String remedy) {
        var writer = node(patient(), connect(client));
        var other = node(patient(), connect(client));
        setAll("old");
        read(writer, "7");
        redis.call(fault.split(" "));
        setAll("new");

        assertThat(writer.invalidate("7")).isFalse();

        Await.until("the other node knows", () -> !other.stats().isRedisUp());
        assertThat(read(other, "7")).isEqualTo("new");
        redis.call(remedy.split(" "));
        Await.until(
                "all is well", () -> other.stats().isRedisUp() && writer.stats().pendingInvalidations() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void aDeadShardHoldsUpNoOthersInvalidations(Client client) {
        redis = closing(RedisCluster.start("--cluster-require-full-coverage", "no"));
        var other = node(patient().localTier(1, BRIEF).redisTimeout(Duration.ofSeconds(2)), connect(client));
        var writer = node(patient().redisTimeout(Duration.ofSeconds(1)), connect(client));
        setAll("old");
        other.getAll(keys(40));
        RedisServer dead = shardWithoutLog();
        List<String> healthy = keys(40).stream()
                .filter(key -> List.of().equals(dead.call("KEYS", PREFIX + key)))
                .toList();
        dead.kill();
        setAll("new");

        assertThat(writer.invalidateAll(keys(40))).isFalse();

        healthy.forEach(key -> awaitValue(other, key, "new"));
        Await.until(
                "only the dead shard's are left", () -> writer.stats().pendingInvalidations() == 40 - healthy.size());
        dead.restart();
        Await.until("none is left", () -> writer.stats().pendingInvalidations() == 0);
    }

    @Test
    void nodesKeepAwayFromAnEntryThatItsShardWillNotDelete() {
        redis = closing(RedisCluster.start());
        var writer = node(patient(), connect(Client.LETTUCE));
        var other = node(patient(), connect(Client.LETTUCE));
        setAll("old");
        other.getAll(keys(40));
        RedisServer refusing = shardWithoutLog();
        refusing.call("CONFIG", "SET", "min-replicas-to-write", "1");
        setAll("new");

        assertThat(writer.invalidateAll(keys(40))).isFalse();

        keys(40).forEach(key -> awaitValue(other, key, "new"));
        refusing.call("CONFIG", "SET", "min-replicas-to-write", "0");
        Await.until("none is left", () -> writer.stats().pendingInvalidations() == 0);
    }

    @ParameterizedTest
    @EnumSource
    void theManualsAclIsEnough(Client client) throws IOException {
        Matcher rule = Pattern.compile("(?s)ACL SETUSER \\S+ on \\S+ (.+?)```")
                .matcher(Files.readString(Path.of("../../docs/guard.md")));
        assertThat(rule.find()).isTrue();
        redis.call(("ACL SETUSER default resetkeys -@all +acl " + rule.group(1).strip()).split("\\s+"));
        setAll("old");
        RedisPort port = connect(client);
        var older = node(defaults(1, JsonCodec.of(String.class)), port);
        var cache = node(patient().ttl(BRIEF).staleFor(LONG).bulkLoader(keys -> database.rows), port);

        cache.getAll(keys(3));
        read(older, "0");
        setAll("new");
        awaitValue(cache, "1", "new");

        assertThat(List.of(cache.invalidate("0"), cache.put("2", "put"), cache.invalidateAll()))
                .containsOnly(true);
        awaitValue(older, "0", "new");
        assertThat(redis.call("ACL", "LOG").toString()).doesNotContain("lua", "get", "eval");
    }

    private RedisServer shardWithoutLog() {
        return redis.primaries().stream()
                .filter(shard -> List.of().equals(shard.call("KEYS", LOG)))
                .findFirst()
                .orElseThrow();
    }

    private void setAll(String value) {
        keys(40).forEach(key -> database.rows.put(key, value));
    }
}
