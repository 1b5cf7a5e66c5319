package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ValuesTest extends CacheFixture {
    record Price(long cents, Instant since) {}

    record Basket(List<String> items) {}

    record SealedBasket(List<String> items) {
        SealedBasket {
            items = List.copyOf(items);
        }
    }

    record Account(String name, @JsonIgnore String password) {}

    @ParameterizedTest
    @EnumSource
    void aCallerThatChangesItsValueChangesNobodyElses(Client client) {
        var loaded = new Basket(new ArrayList<>(List.of("tea")));
        var builder = defaults(2, JsonCodec.of(Basket.class));
        var nodes = List.of(
                closing(builder.build(connect(client), key -> loaded)),
                closing(builder.build(connect(client), key -> loaded)));

        for (int read = 0; read < 6; read++) {
            Basket basket = nodes.get(read % 2).get("7").value().orElseThrow();
            assertThat(basket.items()).containsExactly("tea");
            basket.items().clear();
            loaded.items().clear();
        }
    }

    @Test
    void theNodeThatLoadedServesWhatTheCodecGives() {
        var cache = defaults(2, JsonCodec.of(Account.class)).buildWithoutRedis(key -> new Account("ann", "secret"));

        assertThat(cache.get("7").value()).contains(new Account("ann", null));
    }

    @Test
    void onlyWhatCannotBeChangedIsSharedUnlessAsked() {
        assertThat(isShared(defaults(2, JsonCodec.of(Price.class)), new Price(1, Instant.EPOCH)))
                .isTrue();
        assertThat(isShared(defaults(2, JsonCodec.of(SealedBasket.class)), new SealedBasket(List.of("a"))))
                .isTrue();
        assertThat(isShared(defaults(2, JsonCodec.of(Basket.class)), new Basket(List.of("a"))))
                .isFalse();
        assertThat(isShared(defaults(2, JsonCodec.of(int[].class)), new int[] {1}))
                .isFalse();
        assertThat(isShared(defaults(2, JsonCodec.of(Basket.class)).shareValues(), new Basket(List.of("a"))))
                .isTrue();
    }

    @Test
    void aValueThatTheCodecCannotReadBackFailsItsLoad() {
        var cache = defaults(2, JsonCodec.of(Abstract.class)).buildWithoutRedis(key -> () -> "tea");

        assertThatThrownBy(() -> cache.get("7"))
                .isInstanceOf(LoadFailedException.class)
                .hasMessageContaining("cannot decode");
    }

    interface Abstract {
        String getText();
    }

    @Test
    void theLocalTierIsBoundedInBytes() {
        var cache = defaults().localBytes(3_000_000).buildWithoutRedis(key -> "x".repeat(100_000));

        keys(100).forEach(cache::get);

        Await.until("about ten are kept", () -> {
            long kept = keys(100).stream()
                    .filter(key -> cache.getIfPresent(key).isPresent())
                    .count();
            return kept >= 5 && kept <= 10;
        });
    }

    @Test
    void aSettableClockAgesEntries() {
        var now = new AtomicReference<>(Instant.EPOCH);
        database.rows.put("7", "old");
        var cache = closing(defaults().ttl(LASTING).buildWithoutRedis(now::get, database));
        read(cache, "7");
        database.rows.put("7", "new");

        now.set(Instant.EPOCH.plus(Duration.ofMinutes(47)));
        assertThat(cache.get("7")).hasToString("Lookup[FRESH, Optional[old]]");
        now.set(Instant.EPOCH.plus(Duration.ofMinutes(61)));
        assertThat(cache.get("7")).hasToString("Lookup[STALE, Optional[old]]");
        awaitValue(cache, "7", "new");

        assertThat(cache.put("7", "put")).isTrue();
        assertThat(read(cache, "7")).isEqualTo("put");
        assertThat(cache.invalidateAll()).isTrue();
        assertThat(read(cache, "7")).isEqualTo("new");
    }

    @Test
    void anExactTtlIsNotOverrun() {
        var now = new AtomicReference<>(Instant.EPOCH);
        database.rows.put("7", "old");
        var cache = closing(defaults().ttl(Ttl.exactly(LONG)).buildWithoutRedis(now::get, database));
        read(cache, "7");
        database.rows.put("7", "new");

        now.set(Instant.EPOCH.plus(LONG).minusMillis(1));
        assertThat(read(cache, "7")).isEqualTo("old");
        now.set(Instant.EPOCH.plus(LONG));
        assertThat(read(cache, "7")).isEqualTo("new");
    }

    @Test
    void anExactTtlIsNotOverrunByAnEntryThatIsStillInRedis() {
        database.rows.put("7", "new");
        redis.call(
                "SET",
                PREFIX + "7",
                "1:V:" + (System.currentTimeMillis() - 1) + ":0000000000000:0000000000000000:\"old\"");

        assertThat(read(node(defaults().ttl(Ttl.exactly(LONG))), "7")).isEqualTo("new");

        assertThat(redis.integer("TTL", PREFIX + "7")).isBetween(1L, LONG.toSeconds());
    }

    @SuppressWarnings("ReferenceEquality")
    private static <V> boolean isShared(GuardedCacheBuilder<String, V> builder, V value) {
        try (var cache = builder.buildWithoutRedis(key -> value)) {
            V first = cache.get("7").value().orElseThrow();
            return first == cache.get("7").value().orElseThrow();
        }
    }
}
