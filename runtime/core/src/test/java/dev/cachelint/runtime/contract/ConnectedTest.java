package dev.cachelint.runtime.contract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisDeployment;
import dev.cachelint.runtime.testing.RedisSentinel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;

/** Starts a deployment and connects one client to it, for all the tests of a class. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(120)
public abstract class ConnectedTest {
    protected static final Duration HOUR = Duration.ofHours(1);

    private final Topology topology;
    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    protected RedisDeployment server;
    protected RedisAdapter<String, String> adapter;

    protected ConnectedTest(Topology topology) {
        this.topology = topology;
    }

    /** Connects to {@link #server}. */
    protected abstract RedisAdapter<String, String> connect();

    protected <T extends AutoCloseable> T closeLater(T resource) {
        resources.push(resource);
        return resource;
    }

    /** The port that a client is told: a node's, or the Sentinel's. */
    protected int port() {
        return (server instanceof RedisSentinel group
                        ? group.sentinel()
                        : server.primaries().get(0))
                .port();
    }

    protected static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @BeforeAll
    void start() throws InterruptedException {
        server = topology.start();
        resources.push(() -> topology.stop(server));
        adapter = connect();
        if (server instanceof RedisSentinel group) {
            aLeaseOutlivesAFailover(group);
        }
    }

    private void aLeaseOutlivesAFailover(RedisSentinel group) throws InterruptedException {
        RedisLocks locks = RedisLocks.of(adapter);
        LockKey key = LockKey.of("product", "failover");
        locks.acquire(key, HOUR).close();
        Lease lease = locks.acquire(key, HOUR);

        group.failOver();
        Await.until("the client has found the new primary", () -> {
            adapter.set(bytes("probe"), bytes("1"), HOUR.toMillis());
            return group.integer("EXISTS", "probe") == 1;
        });

        assertThat(locks.tryAcquire(key, HOUR)).isEmpty();
        assertThat(lease.release()).isTrue();
        assertThat(group.integer("EXISTS", key.toString())).isZero();
    }

    @BeforeEach
    protected void empty() {
        server.primaries().forEach(primary -> primary.call("FLUSHALL"));
    }

    @AfterAll
    void stop() throws Exception {
        while (!resources.isEmpty()) {
            resources.pop().close();
        }
    }
}
