package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.testing.Await;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Nodes of several versions of a cache, or of this library, side by side. */
class DeployTest extends CacheFixture {
    // How release 0.1.0 reads the log: the first field's value of each entry after the one that it read last.
    private static final String FIRST_RELEASE_READ = """
            local entries, keys = redis.call('XRANGE', KEYS[1], ARGV[1], '+'), {}
            if entries[1][1] ~= ARGV[1] then return 'gap' end
            for i = 2, #entries do table.insert(keys, entries[i][2][2]) end
            return keys
            """;

    record Before(long price) {}

    record After(long cents) {}

    @ParameterizedTest
    @EnumSource
    void anEntryFromBeforeAFieldWasRenamedIsAMiss(Client client) {
        var before = closing(defaults(2, JsonCodec.of(Before.class)).build(connect(client), key -> new Before(1999)));
        var after = closing(defaults(2, JsonCodec.of(After.class)).build(connect(client), key -> new After(1999)));

        before.get("7");
        after.get("8");

        assertThat(after.get("7").value()).contains(new After(1999));
        assertThat(before.get("8").value()).contains(new Before(1999));
    }

    @ParameterizedTest
    @EnumSource
    void invalidationsCrossVersionsBothWays(Client client) {
        keys(3).forEach(key -> database.rows.put(key, "old"));
        var older = node(version(1), connect(client));
        var newer = node(version(7), connect(client));
        older.getAll(keys(3));
        newer.getAll(keys(3));
        keys(3).forEach(key -> database.rows.put(key, "new"));

        older.invalidate("0");
        newer.put("1", "new");

        awaitValue(newer, "0", "new");
        awaitValue(older, "1", "new");
        assertThat(read(newer, "2")).isEqualTo("old");
        older.invalidateAll();
        awaitValue(newer, "2", "new");
    }

    @Test
    void aDeployCanBeRolledBackOntoItsOldEntries() {
        database.rows.put("7", "old");
        try (var older = node(version(1))) {
            read(older, "7");
        }

        database.rows.put("7", "new");
        node(version(2)).invalidate("7");

        assertThat(read(node(version(1)), "7")).isEqualTo("new");
    }

    @Test
    void versionsFindEachOtherAgainAfterRedisHasLostItsData() {
        var older = node(version(1));
        var newer = node(version(2));
        server.restart();
        Await.until(
                "both are listed",
                () -> redis.integer("HLEN", "product:detail#versions") == 2
                        && older.stats().isRedisUp()
                        && newer.stats().isRedisUp());
        database.rows.put("7", "old");
        read(newer, "7");

        database.rows.put("7", "new");
        older.invalidate("7");

        awaitValue(newer, "7", "new");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aNodeOfTheFirstReleaseAndANewOneHearEachOther(int firstReleasesVersion) {
        String name = "product:detail:v" + firstReleasesVersion;
        String log = name + "#invalidations";
        String cursor = (String) redis.call("XADD", log, "*", "start", "");
        redis.call("SET", name + ":8", "1:V:9000000000000:0000000000000:0000000000000000:\"old\"");
        database.rows.put("7", "old");
        var cache = node(version(2));
        read(cache, "7");

        cache.invalidate("8");
        assertThat(redis.call("EVAL", FIRST_RELEASE_READ, "1", log, cursor)).isEqualTo(List.of("8"));
        assertThat(redis.integer("EXISTS", name + ":8")).isZero();

        database.rows.put("7", "new");
        redis.call("DEL", name + ":7");
        redis.call("XADD", log, "MAXLEN", "~", "10000", "*", "key", "7");
        awaitValue(cache, "7", "new");
    }

    private static GuardedCacheBuilder<String, String> version(int number) {
        return defaults(number, JsonCodec.of(String.class)).localTier(100, LASTING);
    }
}
