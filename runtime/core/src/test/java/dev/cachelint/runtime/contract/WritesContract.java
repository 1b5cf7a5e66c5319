package dev.cachelint.runtime.contract;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.Window;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What {@link ExpiringWrites} does through every adapter. */
abstract class WritesContract extends PortContract {
    private static final Pattern QUEUED_INPUT = Pattern.compile(" qbuf=\\d{4,}");
    private static final Ttl TTL = Ttl.atMost(HOUR);
    private static final Window WINDOW = Window.sliding(TTL);
    private static final Ttl DAY = Ttl.exactly(Duration.ofDays(1));

    private ExpiringWrites<String, String> writes;

    WritesContract(Topology topology) {
        super(topology);
    }

    @BeforeEach
    void makeWrites() {
        writes = ExpiringWrites.of(adapter);
    }

    @Test
    void setsStrings() {
        writes.set("商品:1", "茶", TTL);
        assertThat(server.call("GET", "商品:1")).isEqualTo("茶");
        assertExpiresWithinTheHour("商品:1");

        assertThat(writes.setIfAbsent("nx", "first", TTL)).isTrue();
        assertThat(writes.setIfAbsent("nx", "second", DAY)).isFalse();
        assertThat(server.call("GET", "nx")).isEqualTo("first");
        assertExpiresWithinTheHour("nx");

        assertThat(writes.getAndSet("swap", "old", DAY)).isNull();
        assertThat(writes.getAndSet("swap", "new", TTL)).isEqualTo("old");
        assertThat(server.call("GET", "swap")).isEqualTo("new");
        assertExpiresWithinTheHour("swap");
    }

    @Test
    void aBatchDrawsPerKeyAcrossSlots() {
        writes.setAll(Map.of(), TTL);
        writes.setAll(IntStream.range(0, 1_100).boxed().collect(toMap(i -> "p:" + i, i -> "v" + i)), TTL);

        assertThat(server.primaries().stream()
                        .map(primary -> primary.integer("DBSIZE"))
                        .reduce(0L, Long::sum))
                .isEqualTo(1_100);
        assertThat(server.call("GET", "p:1099")).isEqualTo("v1099");
        List<String> sample = IntStream.range(0, 30).mapToObj(i -> "p:" + i).toList();
        sample.forEach(this::assertExpiresWithinTheHour);
        assertThat(sample.stream().map(key -> server.integer("TTL", key) / 60).distinct())
                .hasSizeGreaterThan(4);
    }

    /** Returns whether a batch goes on sending before the first reply. */
    protected boolean canPipeline() {
        return true;
    }

    @Test
    void aBatchDoesNotWaitForEachReply() {
        Map<String, String> entries = IntStream.range(0, 200).boxed().collect(toMap(i -> "{s}" + i, i -> "v"));
        // While replies are held back, only a pipeline goes on sending.
        server.primaries().forEach(primary -> primary.call("CLIENT", "PAUSE", "60000", "WRITE"));
        CompletableFuture<Void> batch = CompletableFuture.runAsync(() -> writes.setAll(entries, TTL));
        try {
            if (canPipeline()) {
                Await.until(
                        "commands queue up in the server",
                        () -> server.primaries().stream()
                                .anyMatch(primary -> QUEUED_INPUT
                                        .matcher((String) primary.call("CLIENT", "LIST"))
                                        .find()));
            }
        } finally {
            server.primaries().forEach(primary -> primary.call("CLIENT", "UNPAUSE"));
        }
        batch.join();
        assertExpiresWithinTheHour("{s}199");
    }

    @Test
    void aBatchThatRedisRefusesThrows() {
        server.primaries().forEach(primary -> primary.call("CONFIG", "SET", "maxmemory", "1"));
        try {
            assertThatThrownBy(() -> writes.setAll(Map.of("a", "1", "b", "2"), TTL))
                    .hasStackTraceContaining("OOM");
        } finally {
            server.primaries().forEach(primary -> primary.call("CONFIG", "SET", "maxmemory", "0"));
        }
    }

    @Test
    void setsAllOrNone() {
        assertThat(writes.setAllIfAbsent(Map.of(), TTL)).isTrue();
        assertThat(writes.setAllIfAbsent(Map.of("{s}a", "1", "{s}b", "2"), TTL)).isTrue();
        assertThat(writes.setAllIfAbsent(Map.of("{s}b", "3", "{s}c", "4"), TTL)).isFalse();
        assertThat(server.call("MGET", "{s}a", "{s}b")).isEqualTo(List.of("1", "2"));
        assertThat(server.integer("EXISTS", "{s}c")).isZero();
        assertExpiresWithinTheHour("{s}b");
    }

    @Test
    void countsExactly() {
        assertThat(writes.increment("n", WINDOW)).isEqualTo(1);
        assertThat(writes.increment("n", -3, WINDOW)).isEqualTo(-2);
        assertThat(writes.increment("n", 0.5, WINDOW)).isEqualTo(-1.5);
        assertThat(writes.increment("big", Long.MAX_VALUE - 2, WINDOW)).isEqualTo(Long.MAX_VALUE - 2);
        assertThat(writes.incrementInHash("h", "big", Long.MAX_VALUE - 2, WINDOW))
                .isEqualTo(Long.MAX_VALUE - 2);
        assertThat(writes.incrementInHash("h", "small", 0.25, WINDOW)).isEqualTo(0.25);
    }

    @Test
    void writesCollections() {
        assertThat(writes.putInHash("h", "a", "0", WINDOW)).isTrue();
        assertThat(writes.putInHash("h", "a", "1", WINDOW)).isFalse();
        assertThat(writes.putInHashIfAbsent("h", "a", "9", WINDOW)).isFalse();
        assertThat(writes.putAllInHash("h", Map.of("b", "2", "c", "3"), WINDOW)).isEqualTo(2);
        assertThat(server.call("HMGET", "h", "a", "b", "c")).isEqualTo(List.of("1", "2", "3"));

        assertThat(writes.pushRight("l", List.of("c", "d"), WINDOW)).isEqualTo(2);
        assertThat(writes.pushLeft("l", List.of("b", "a"), WINDOW)).isEqualTo(4);
        assertThat(writes.pushLeft("l", List.of(), WINDOW)).isEqualTo(4);
        assertThat(server.call("LRANGE", "l", "0", "-1")).isEqualTo(List.of("a", "b", "c", "d"));

        assertThat(writes.addToSet("s", List.of("a", "b", "a"), WINDOW)).isEqualTo(2);
        assertThat(writes.addToSet("none", List.of(), WINDOW)).isZero();
        assertThat(server.integer("EXISTS", "none")).isZero();

        assertThat(writes.addToSortedSet("z", "a", 1e10, WINDOW)).isTrue();
        assertThat(writes.incrementScore("z", "a", 0.5, WINDOW)).isEqualTo(10_000_000_000.5);
        assertThat(writes.incrementScore("z", "b", Double.NEGATIVE_INFINITY, WINDOW))
                .isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(server.call("ZRANGE", "z", "0", "-1")).isEqualTo(List.of("b", "a"));

        assertThat(writes.addToHyperLogLog("u", List.of("a", "b"), WINDOW)).isTrue();
        assertThat(writes.addToHyperLogLog("u", List.of("a"), WINDOW)).isFalse();
        assertThat(server.integer("PFCOUNT", "u")).isEqualTo(2);
    }

    @Test
    void everyWindowedWriteKeepsItsWindowAndRepairsAKeyWithoutTtl() {
        List<Consumer<Window>> all = List.of(
                window -> writes.increment("k", window),
                window -> writes.increment("k", 0.5, window),
                window -> writes.putInHash("k", "f", "v", window),
                window -> writes.putInHashIfAbsent("k", "f", "v", window),
                window -> writes.incrementInHash("k", "f", 1, window),
                window -> writes.incrementInHash("k", "f", 0.5, window),
                window -> writes.pushLeft("k", List.of("v"), window),
                window -> writes.pushRight("k", List.of("v"), window),
                window -> writes.addToSet("k", List.of("v"), window),
                window -> writes.addToSortedSet("k", "v", 1, window),
                window -> writes.incrementScore("k", "v", 1, window),
                window -> writes.addToHyperLogLog("k", List.of("v"), window));
        for (Consumer<Window> write : all) {
            server.call("DEL", "k");
            write.accept(Window.fixed(TTL));
            write.accept(Window.fixed(DAY));
            assertExpiresWithinTheHour("k");

            write.accept(Window.sliding(DAY));
            assertThat(server.integer("PTTL", "k")).isGreaterThan(HOUR.toMillis());

            server.call("PERSIST", "k");
            write.accept(Window.fixed(TTL));
            assertExpiresWithinTheHour("k");
        }
    }

    @Test
    void aDurationOfZeroOrLessDeletesTheKeyAsExpireDoes() {
        assertThat(writes.increment("k", Window.fixed(Duration.ZERO))).isEqualTo(1);
        assertThat(server.integer("EXISTS", "k")).isZero();

        writes.pushOneRight("k", "a", HOUR);
        assertExpiresWithinTheHour("k");
        assertThat(writes.pushOneLeft("k", "b", Duration.ofSeconds(-1))).isEqualTo(2);
        assertThat(server.integer("EXISTS", "k")).isZero();
    }

    @Test
    void takesMoreMembersThanLuaCanUnpack() {
        Map<String, String> fields = IntStream.range(0, 4_501).boxed().collect(toMap(i -> "f" + i, i -> "v" + i));
        assertThat(writes.putAllInHash("h", fields, WINDOW)).isEqualTo(4_501);
        assertThat(server.call("HGET", "h", "f4500")).isEqualTo("v4500");
        assertExpiresWithinTheHour("h");
    }

    @Test
    void aRefusedWriteChangesNothing() {
        server.call("SET", "text", "tea");
        assertThatThrownBy(() -> writes.addToSet("text", List.of("a"), WINDOW)).hasStackTraceContaining("WRONGTYPE");
        assertThat(server.integer("PTTL", "text")).isEqualTo(-1);

        Map<String, Double> scores = new LinkedHashMap<>();
        IntStream.range(0, 600).forEach(i -> scores.put("m" + i, 1.0));
        scores.put("last", Double.NaN);
        assertThatIllegalArgumentException().isThrownBy(() -> writes.addToSortedSet("z", scores, WINDOW));
        assertThat(server.integer("EXISTS", "z")).isZero();
    }

    private void assertExpiresWithinTheHour(String key) {
        assertThat(server.integer("PTTL", key))
                .as(key)
                .isBetween(Duration.ofMinutes(45).toMillis(), HOUR.toMillis());
    }
}
