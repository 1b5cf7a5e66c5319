package dev.cachelint.runtime.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.Window;
import dev.cachelint.runtime.contract.Topology;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.springframework.data.redis.core.RedisOperations;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.SessionCallback;
import org.springframework.data.redis.serializer.GenericToStringSerializer;
import org.springframework.data.redis.serializer.RedisSerializer;

/** Adds what only a template has: serializers and sessions. */
abstract class TemplateContract extends SpringContract {
    private static final Ttl TTL = Ttl.atMost(HOUR);
    private static final Window WINDOW = Window.fixed(TTL);
    private static final LocalDate DATE = LocalDate.of(2020, 2, 29);

    TemplateContract(Driver driver) {
        super(driver, Topology.STANDALONE);
    }

    @Test
    void theTemplateReadsWhatWasWritten() {
        RedisTemplate<String, Object> objects = new RedisTemplate<>();
        objects.setConnectionFactory(factory);
        objects.setHashKeySerializer(RedisSerializer.string());
        objects.setHashValueSerializer(new GenericToStringSerializer<>(Integer.class));
        objects.afterPropertiesSet();
        ExpiringWrites<String, Object> writes = ExpiringWrites.of(SpringAdapter.of(objects));

        writes.set("value", DATE, TTL);
        writes.setAll(Map.of("batch", DATE), TTL);
        writes.putInHash("hash", "stock", 40, WINDOW);
        writes.incrementInHash("hash", "stock", 2, WINDOW);
        writes.pushRight("list", List.of(DATE), WINDOW);
        writes.addToSortedSet("ranks", DATE, 1.5, WINDOW);
        ExpiringWrites.of(SpringAdapter.untyped(objects)).addToSet(7L, List.of(DATE), WINDOW);

        assertThat(objects.opsForValue().multiGet(List.of("value", "batch"))).containsExactly(DATE, DATE);
        assertThat(objects.opsForHash().get("hash", "stock")).isEqualTo(42);
        assertThat(objects.opsForList().range("list", 0, -1)).containsExactly(DATE);
        assertThat(objects.opsForZSet().score("ranks", DATE)).isEqualTo(1.5);
        assertThat(objects.getExpire("hash")).isPositive();
        assertThat(writes.getAndSet("value", "next", TTL)).isEqualTo(DATE);
        assertThat(server.integer("DBSIZE")).isEqualTo(6);

        objects.opsForValue().setIfAbsent("order_lock_7", DATE, HOUR);
        assertThat(RedisLocks.compareAndDelete(SpringAdapter.of(objects), "order_lock_7", DATE))
                .isTrue();
        assertThat(RedisLocks.of(SpringAdapter.of(objects)).tryAcquire(KEY, HOUR))
                .isPresent();
        assertThat(locks.tryAcquire(KEY, HOUR))
                .as("the same lock through other serializers")
                .isEmpty();
    }

    @Test
    void aPipelineQueuesSetsAndRefusesTheRest() {
        assertThat(template.executePipelined(session(operations -> writeWhileRepliesAreDeferred())))
                .hasSize(2);
        assertOnlyTheSetsRan();
    }

    @Test
    void multiQueuesSetsAndRefusesTheRest() {
        template.execute(session(operations -> {
            operations.multi();
            writeWhileRepliesAreDeferred();
            assertThat(server.integer("DBSIZE")).isZero();
            operations.exec();
        }));
        assertOnlyTheSetsRan();
    }

    private void writeWhileRepliesAreDeferred() {
        ExpiringWrites<String, String> writes = ExpiringWrites.of(adapter);
        assertThatIllegalStateException()
                .isThrownBy(() -> locks.acquire(KEY, HOUR))
                .withMessageContaining("pipeline");
        assertThatIllegalStateException().isThrownBy(() -> writes.increment("count", WINDOW));
        assertThatIllegalStateException().isThrownBy(() -> adapter.get(bytes("one")));
        writes.set("one", "1", TTL);
        writes.setAll(Map.of("two", "2"), TTL);
    }

    private void assertOnlyTheSetsRan() {
        assertThat(template.keys("*")).containsExactlyInAnyOrder("one", "two");
        assertThat(server.integer("PTTL", "two")).isPositive();
    }

    private static SessionCallback<Object> session(Consumer<RedisOperations<?, ?>> body) {
        return new SessionCallback<>() {
            @Override
            public <K, V> Object execute(RedisOperations<K, V> operations) {
                body.accept(operations);
                return null;
            }
        };
    }
}
