package dev.cachelint.runtime.lettuce;

import static dev.cachelint.runtime.testing.RedisServer.HOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.Window;
import dev.cachelint.runtime.contract.AdapterContract;
import dev.cachelint.runtime.contract.LostReplyContract;
import dev.cachelint.runtime.contract.ReplicaReadsContract;
import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisSentinel;
import dev.cachelint.runtime.testing.RedisServer;
import io.lettuce.core.ReadFrom;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisURI;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.cluster.RedisClusterClient;
import io.lettuce.core.codec.CompressionCodec;
import io.lettuce.core.codec.RedisCodec;
import io.lettuce.core.codec.StringCodec;
import io.lettuce.core.masterreplica.MasterReplica;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LettuceAdapterTest {
    @Nested
    class Standalone extends AdapterContract {
        private RedisClient client;
        private StatefulRedisConnection<String, String> connection;

        Standalone() {
            super(Topology.STANDALONE);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            client = RedisClient.create(RedisURI.create(HOST, port()));
            closeLater(client::shutdown);
            connection = client.connect();
            return LettuceAdapter.of(connection);
        }

        @Test
        void refusesToLockInsideMulti() {
            connection.sync().multi();
            assertThatIllegalStateException()
                    .isThrownBy(() -> locks.acquire(KEY, HOUR))
                    .withMessageContaining("MULTI");
            assertThat(connection.sync().exec()).isEmpty();
        }

        @Test
        void reallyLocksWhileAutoFlushIsOff() throws InterruptedException {
            connection.setAutoFlushCommands(false);
            try (Lease lease = locks.acquire(KEY, HOUR)) {
                assertThat(server.integer("EXISTS", lease.key().toString())).isEqualTo(1);
            } finally {
                connection.setAutoFlushCommands(true);
            }
        }

        @Test
        void keepsTheCodec() {
            RedisCodec<String, String> gzip =
                    CompressionCodec.valueCompressor(StringCodec.UTF8, CompressionCodec.CompressionType.GZIP);
            try (StatefulRedisConnection<String, String> compressing = client.connect(gzip)) {
                ExpiringWrites<String, String> writes = ExpiringWrites.of(LettuceAdapter.of(compressing, gzip));
                writes.set("k", "tea", Ttl.atMost(HOUR));
                writes.putInHash("h", "f", "tea", Window.fixed(Ttl.atMost(HOUR)));

                assertThat(compressing.sync().get("k")).isEqualTo("tea");
                assertThat(compressing.sync().hget("h", "f")).isEqualTo("tea");
                assertThat(writes.getAndSet("k", "milk", Ttl.atMost(HOUR))).isEqualTo("tea");
            }
        }

        @Test
        void anInterruptDuringAcquireLeavesNoLock() throws InterruptedException {
            assertThat(interruptWhileRedisIsFrozen(() -> locks.acquire(KEY, HOUR)))
                    .isInstanceOf(InterruptedException.class);
            assertThat(server.integer("EXISTS", RAW_KEY)).isZero();
        }

        @Test
        void anInterruptDuringReleaseStillReleases() throws InterruptedException {
            Lease lease = locks.acquire(KEY, HOUR);
            assertThat(interruptWhileRedisIsFrozen(() -> lease.release() && Thread.interrupted()))
                    .isEqualTo(true);
            assertThat(server.integer("EXISTS", RAW_KEY)).isZero();
        }

        /** Returns the call's result, or what it threw. */
        private Object interruptWhileRedisIsFrozen(Callable<Object> call) throws InterruptedException {
            RedisServer redis = server.primaries().get(0);
            FutureTask<Object> task = new FutureTask<>(call);
            Thread caller = new Thread(task);
            redis.freeze();
            try {
                caller.start();
                Await.until("the call waits for Redis", () -> caller.getState() == Thread.State.TIMED_WAITING);
                caller.interrupt();
                Await.until(
                        "it has taken the interrupt, and deletes the lock",
                        () -> !caller.isInterrupted()
                                && Stream.of(caller.getStackTrace())
                                        .anyMatch(frame -> frame.getMethodName().equals("delete")));
            } finally {
                redis.thaw();
            }
            try {
                return task.get();
            } catch (ExecutionException e) {
                return e.getCause();
            }
        }
    }

    @Nested
    class LostReplies extends LostReplyContract {
        LostReplies() {
            super(true);
        }

        @Override
        protected RedisAdapter<String, String> connect(int port) {
            RedisClient client = RedisClient.create(RedisURI.create(HOST, port));
            closeLater(client::shutdown);
            return LettuceAdapter.of(client.connect());
        }
    }

    @Nested
    class ReplicaReads extends ReplicaReadsContract {
        @Override
        protected RedisAdapter<String, String> connect(int primary, int replica) {
            RedisClient client = RedisClient.create();
            closeLater(client::shutdown);
            var connection = MasterReplica.connect(
                    client, StringCodec.UTF8, List.of(RedisURI.create(HOST, primary), RedisURI.create(HOST, replica)));
            connection.setReadFrom(ReadFrom.REPLICA_PREFERRED);
            return LettuceAdapter.of(connection);
        }
    }

    @Nested
    class Cluster extends AdapterContract {
        Cluster() {
            super(Topology.CLUSTER);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            RedisClusterClient client = RedisClusterClient.create(RedisURI.create(HOST, port()));
            closeLater(client::shutdown);
            return LettuceAdapter.of(client.connect());
        }
    }

    @Nested
    @Tag("failover")
    class Sentinel extends AdapterContract {
        Sentinel() {
            super(Topology.SENTINEL);
        }

        @Override
        protected RedisAdapter<String, String> connect() {
            RedisClient client = RedisClient.create(RedisURI.Builder.sentinel(HOST, port(), RedisSentinel.MASTER_NAME)
                    .build());
            closeLater(client::shutdown);
            return LettuceAdapter.of(client.connect());
        }
    }
}
