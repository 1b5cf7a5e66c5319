package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionTest extends CacheFixture {
    @ParameterizedTest
    @CsvSource({"LETTUCE, 4, true", "JEDIS, 4, true", "SPRING, 4, true", "JEDIS, 4, false", "JEDIS, 1, true"})
    void aRolledBackValueReachesNobodyElse(Client client, int connections, boolean recognised) {
        Shop shop = closing(new Shop(connections, "old"));
        var builder = recognised ? defaults() : defaults().inTransaction(() -> false);
        var writer = closing(builder.build(connect(client), shop));
        var other = closing(builder.build(connect(client), shop));

        shop.transaction.executeWithoutResult(status -> {
            shop.setPrice("7", "uncommitted");
            writer.get("7");
            status.setRollbackOnly();
        });

        assertThat(read(other, "7")).isEqualTo("old");
        assertThat(read(writer, "7")).isEqualTo("old");
    }

    @ParameterizedTest
    @EnumSource
    void anOldSnapshotDoesNotBringBackAnInvalidatedRow(Client client) {
        Shop shop = closing(new Shop(4, "old"));
        var writer = closing(defaults().build(connect(client), shop));
        var other = closing(defaults().build(connect(client), shop));

        shop.transaction.executeWithoutResult(status -> {
            shop.takeSnapshot();
            CompletableFuture.runAsync(
                            () -> {
                                shop.setPrice("7", "new");
                                writer.invalidate("7");
                            },
                            task -> new Thread(task).start())
                    .join();
            writer.get("7");
            assertThat(shop.load("7")).as("the snapshot").isEqualTo("old");
        });

        assertThat(read(writer, "7")).isEqualTo("new");
        assertThat(read(other, "7")).isEqualTo("new");
    }

    @ParameterizedTest
    @CsvSource({"8, 0", "8, 16", "1, 0", "2, 4"})
    void callersThatHoldEveryConnectionAreServedAndFillTheCache(int limit, int outsiders) throws Exception {
        int connections = 10;
        Shop shop = closing(new Shop(connections, "tea"));
        var cache = closing(defaults().limit(limit).build(connect(Client.JEDIS), shop));
        var allHold = new CountDownLatch(connections);
        var allServed = new CyclicBarrier(connections);

        List<String> prices = together(connections + outsiders, i -> () -> {
            if (i >= connections) {
                allHold.await();
                return read(cache, Integer.toString(i));
            }
            return shop.transaction.execute(status -> {
                allHold.countDown();
                try {
                    allHold.await();
                    // The outsiders take the permits first, and wait for a connection.
                    Await.until("the outsiders are loading", () -> cache.stats().loads() >= Math.min(limit, outsiders));
                    String price = i % 2 == 0
                            ? read(cache, Integer.toString(i))
                            : cache.getAsync(Integer.toString(i)).join().value().orElseThrow();
                    allServed.await();
                    return price;
                } catch (InterruptedException | BrokenBarrierException e) {
                    throw new IllegalStateException(e);
                }
            });
        });

        assertThat(prices).containsOnly("tea");
        Await.until(
                "every key is cached",
                () -> keys(connections).stream()
                        .allMatch(key -> String.valueOf(entry(key)).endsWith("\"tea\"")));
    }

    @Test
    void aCacheThatIsOnlyReadFromTransactionsFills() throws Exception {
        Shop shop = closing(new Shop(9, "tea"));
        var cache = closing(defaults().build(connect(Client.JEDIS), shop));
        read(cache, "0");
        shop.transaction.executeWithoutResult(status -> read(cache, "7"));

        Await.until("it is cached", () -> cache.getIfPresent("7").isPresent());
        long loads = cache.stats().loads();
        assertThat(together(8, i -> () -> shop.transaction.execute(status -> read(cache, "7"))))
                .containsOnly("tea");

        assertThat(cache.stats().loads()).isEqualTo(loads);
    }

    @Test
    void callersInTransactionsKeepToTheLimit() throws Exception {
        var cache = node(
                defaults().inTransaction(() -> !Thread.currentThread().getName().startsWith("cache-lint")));
        database.delayMillis = 1_200;

        together(16, i -> () -> read(cache, "key" + i));

        assertThat(database.mostAtOnce.get()).isLessThanOrEqualTo(8);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void loadsAndRefreshesSeeTheSameContext(boolean carried) throws Exception {
        var tenant = new InheritableThreadLocal<String>();
        List<String> seen = new CopyOnWriteArrayList<>();
        var builder = defaults().ttl(BRIEF).staleFor(LONG);
        var cache = closing((carried ? builder.carry(tenant) : builder).build(connect(Client.JEDIS), key -> {
            seen.add(String.valueOf(tenant.get()));
            return "tea";
        }));
        tenant.set("acme");

        cache.getAsync("8").get();
        Await.until("a refresh has run", () -> read(cache, "7") != null && seen.size() > 2);

        tenant.remove();
        assertThat(seen).containsOnly(carried ? "acme" : "null");
    }

    @Test
    void aCarrierThatFailsCostsNoPermit() {
        var broken = new AtomicBoolean(true);
        var cache = node(patient().limit(1, Duration.ZERO).carry(task -> broken.get() ? () -> {} : task));

        assertThatThrownBy(() -> cache.get("7")).hasMessageContaining("did not run its task");

        broken.set(false);
        assertThat(read(cache, "7")).isNull();
    }
}
