package dev.cachelint.guard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisProxy;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Three nodes, one on each client, through transactions, invalidations, slow loads, lost replies and restarts of both
 * Redis and the nodes. A row's price counts its commits, and is negative in a transaction that will be rolled back.
 */
class SimulationTest extends CacheFixture {
    private static final int KEYS = 6;
    private static final int ROUNDS = 8;

    /** What befalls Redis in the middle of a round. */
    private enum Event {
        NOTHING,
        RESTART_EMPTY,
        RESTART_FROM_SNAPSHOT
    }

    private final class Node {
        final RedisProxy proxy = closing(RedisProxy.before(server));
        final RedisPort port;
        // The oldest price that a read on this node may return.
        final AtomicLongArray floors = new AtomicLongArray(KEYS);
        GuardedCache<String, String> cache;

        Node(Client client) {
            port = connect(client, proxy);
            start();
        }

        // Nothing expires within the test, so a wrong value would stay. Short leases bring takeovers into the race.
        void start() {
            cache = closing(patient()
                    .lease(Duration.ofMillis(15))
                    .maxWait(LONG)
                    .redisTimeout(Duration.ofSeconds(1))
                    .bulkLoader(keys -> slowly(keys.stream().collect(Collectors.toMap(key -> key, shop::load))))
                    .build(port, key -> slowly(shop.load(key))));
        }
    }

    private final AtomicLongArray committed = new AtomicLongArray(KEYS);
    // What every node had at the end of the last round, and so what any snapshot holds.
    private final AtomicLongArray settled = new AtomicLongArray(KEYS);
    private final List<Object> rowLocks =
            Stream.generate(Object::new).limit(KEYS).toList();
    private final AtomicInteger checkedReads = new AtomicInteger();
    private Shop shop;
    private volatile boolean rewinding;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    @Timeout(300)
    void everyReadIsCommittedAndNoOlderThanItsNodeKnows(long seed) throws Exception {
        Random random = new Random(seed);
        shop = closing(new Shop(5, "0"));
        List<Node> nodes = Stream.of(Client.values()).map(Node::new).toList();

        for (int round = 0; round < ROUNDS; round++) {
            Event event = Event.values()[(round + (int) seed) % Event.values().length];
            redis.call("SAVE");
            for (Node node : nodes) {
                Random losses = new Random(random.nextLong());
                node.proxy.loseRepliesTo(request -> request.contains("product:detail") && losses.nextInt(60) == 0);
            }
            long[] seeds = random.longs(9).toArray();
            together(seeds.length, thread -> () -> {
                Random own = new Random(seeds[thread]);
                for (int step = 0; step < 16; step++) {
                    if (thread == 0 && step == 8) {
                        befall(event);
                    }
                    step(nodes.get(thread % 3), own);
                }
                return null;
            });
            settle(nodes, round);
            Node restarted = nodes.get(random.nextInt(3));
            restarted.cache.close();
            restarted.start();
        }

        assertThat(checkedReads.get()).isGreaterThan(500);
        assertThat(nodes.stream().mapToInt(node -> node.proxy.lostReplies()).sum())
                .isPositive();
    }

    private void befall(Event event) {
        if (event == Event.RESTART_EMPTY) {
            server.restartEmpty();
        } else if (event == Event.RESTART_FROM_SNAPSHOT) {
            rewinding = true;
            server.restart();
        }
    }

    private void step(Node node, Random random) {
        int key = random.nextInt(KEYS);
        String text = Integer.toString(key);
        switch (random.nextInt(10)) {
            case 0, 1 -> commit(node, key, random.nextInt(12) == 0);
            case 2 -> {
                synchronized (rowLocks.get(key)) {
                    shop.transaction.executeWithoutResult(status -> {
                        shop.setPrice(text, "-1");
                        node.cache.get(text);
                        status.setRollbackOnly();
                    });
                }
            }
            case 3 ->
                shop.transaction.executeWithoutResult(status -> {
                    shop.takeSnapshot();
                    slowly(status);
                    assertThat(Long.parseLong(read(node.cache, text))).isNotNegative();
                });
            case 4 -> check(node, keys(KEYS));
            default -> check(node, List.of(text));
        }
    }

    private void commit(Node node, int key, boolean invalidateAll) {
        long price;
        synchronized (rowLocks.get(key)) {
            price = committed.incrementAndGet(key);
            shop.setPrice(Integer.toString(key), Long.toString(price));
        }
        if (invalidateAll) {
            node.cache.invalidateAll();
        } else {
            node.cache.invalidate(Integer.toString(key));
        }
        node.floors.accumulateAndGet(key, price, Math::max);
    }

    private void check(Node node, List<String> keys) {
        long[] floors = IntStream.range(0, KEYS).mapToLong(node.floors::get).toArray();
        Map<String, Lookup<String>> answers =
                keys.size() == 1 ? Map.of(keys.get(0), node.cache.get(keys.get(0))) : node.cache.getAll(keys);
        answers.forEach((text, answer) -> {
            int key = Integer.parseInt(text);
            // A Redis that has gone back in time may be believed until the node next reads the log.
            long floor = rewinding ? settled.get(key) : floors[key];
            assertThat(Long.parseLong(answer.value().orElseThrow()))
                    .as("key " + key)
                    .isBetween(floor, committed.get(key));
            checkedReads.incrementAndGet();
        });
    }

    private void settle(List<Node> nodes, int round) {
        nodes.forEach(node -> node.proxy.loseRepliesTo(request -> false));
        for (int key = 0; key < KEYS; key++) {
            long price = committed.get(key);
            for (Node node : nodes) {
                String text = Integer.toString(key);
                Await.until(
                        "key " + key + " is current after round " + round,
                        () -> node.cache.get(text).toString().equals("Lookup[FRESH, Optional[" + price + "]]"));
                node.floors.set(key, price);
            }
            settled.set(key, price);
        }
        nodes.forEach(node -> Await.until(
                "the node is done",
                () -> node.cache.stats().pendingInvalidations() == 0
                        && node.cache.stats().isRedisUp()));
        rewinding = false;
    }

    private static <T> T slowly(T result) {
        LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(25_000_000));
        return result;
    }
}
