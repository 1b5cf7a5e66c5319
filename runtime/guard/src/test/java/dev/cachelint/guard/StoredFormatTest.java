package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins what is in Redis. Entries that pass here must be readable by every later release. */
class StoredFormatTest extends CacheFixture {
    private static final String FOR_AGES = "9000000000000:0000000000000:0000000000000000:";

    @Test
    void writesVersionOne() throws Exception {
        database.rows.put("7", "thé");
        var cache = node(patient());
        database.hold();
        Future<String> loading = inBackground(() -> read(cache, "7"));
        database.awaitRunning(1);
        assertThat(entry("7")).matches("1:L:0{13}:[1-9]\\d{12}:[0-9a-f]{16}:[0-9a-f]{16}");
        assertThat(redis.integer("TTL", PREFIX + "7")).isPositive();
        database.release();
        loading.get();
        read(cache, "8");
        cache.invalidate("9");

        assertThat(entry("7")).matches("1:V:[1-9]\\d{12}:0{13}:0{16}:\"thé\"");
        assertThat(entry("8")).matches("1:M:[1-9]\\d{12}:0{13}:0{16}:");
        assertThat(redis.call("XRANGE", LOG, "-", "+").toString())
                .matches("\\[\\[\\d+-\\d+, \\[start, ]], \\[\\d+-\\d+, \\[key, 9, from, [0-9a-f]{16}]]]");
        assertThat((List<?>) redis.call("KEYS", "*"))
                .hasSize(5)
                .allMatch(key -> redis.integer("TTL", (String) key) > 0);
        assertThat(redis.call("HGETALL", "product:detail:v2#state{" + LOG + "}"))
                .hasToString("[epoch, , since, 0, cleared, ]");
    }

    @Test
    void onlyEntriesOfTheCurrentEpochAreHits() {
        redis.call("HSET", "product:detail:v2#state{" + LOG + "}", "epoch", "0badcafe", "since", "1", "cleared", "");
        redis.call("SET", PREFIX + "7", "1:V:9000000000000:0000000000000:0badcafe12345678:\"tea\"");
        redis.call("SET", PREFIX + "8", "1:V:" + FOR_AGES + "\"old\"");
        var cache = node(patient());

        assertThat(read(cache, "7")).isEqualTo("tea");
        assertThat(read(cache, "8")).isNull();
        assertThat(entry("8")).matches("1:M:\\d{13}:0{13}:0badcafe[0-9a-f]{8}:");
    }

    @Test
    void readsVersionOne() {
        redis.call("SET", PREFIX + "7", "1:V:" + FOR_AGES + "\"thé\"");
        redis.call("SET", PREFIX + "8", "1:M:" + FOR_AGES);
        var cache = node(patient());

        assertThat(cache.get("7").value()).contains("thé");
        assertThat(cache.get("8").value()).isEmpty();
        assertThat(database.loads).hasValue(0);

        database.rows.put("7", "coffee");
        redis.call("DEL", PREFIX + "7");
        redis.call("XADD", LOG, "*", "key", "7");
        awaitValue(cache, "7", "coffee");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "\"tea\"",
                "1:V:",
                "2:V:" + FOR_AGES + "\"old\"",
                "1:X:" + FOR_AGES + "\"old\"",
                "1:V:900000000000x:0000000000000:0000000000000000:\"old\"",
                "1:V:" + FOR_AGES + "{broken",
                "1:V:" + FOR_AGES + "\"old\" and more",
                "1:V:" + FOR_AGES + "null",
                "1:V:" + FOR_AGES
            })
    void anEntryThatCannotBeDecodedIsAMissAndIsReplaced(String entry) {
        database.rows.put("7", "tea");
        redis.call("SET", PREFIX + "7", entry);
        var cache = node(patient());

        assertThat(read(cache, "7")).isEqualTo("tea");

        assertThat(cache.stats().undecodable()).isOne();
        assertThat(entry("7")).endsWith(":\"tea\"");
        assertThat(redis.integer("TTL", PREFIX + "7")).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void aKeyOfAnotherTypeIsAMissAndNoOutage(Client client) {
        database.rows.put("7", "tea");
        redis.call("HSET", PREFIX + "7", "name", "old");

        assertThat(read(node(patient(), connect(client)), "7")).isEqualTo("tea");

        assertThat(entry("7")).endsWith(":\"tea\"");
    }

    @Test
    void noValueEqualsTheMarkerOfAMissingRow() {
        Codec<byte[]> raw = new Codec<>() {
            @Override
            public byte[] encode(byte[] value) {
                return value;
            }

            @Override
            public byte[] decode(byte[] bytes) {
                return bytes;
            }
        };
        Map<String, byte[]> rows = Map.of(
                "empty", new byte[0], "marker", ("1:M:" + FOR_AGES).getBytes(UTF_8), "binary", new byte[] {0, -1, 10});
        var writer = closing(patient(raw).build(connect(Client.JEDIS), rows::get));
        var reader = closing(patient(raw).build(connect(Client.LETTUCE), key -> null));

        rows.forEach((key, value) -> {
            writer.get(key);
            assertThat(reader.get(key).value().orElseThrow()).isEqualTo(value);
        });
    }
}
