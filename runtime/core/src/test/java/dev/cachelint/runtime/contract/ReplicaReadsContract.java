package dev.cachelint.runtime.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A client that prefers to read from a replica. */
public abstract class ReplicaReadsContract extends ConnectedTest {
    private RedisServer replica;

    protected ReplicaReadsContract() {
        super(Topology.STANDALONE);
    }

    protected abstract RedisAdapter<String, String> connect(int primary, int replica);

    @Override
    protected final RedisAdapter<String, String> connect() {
        server.call("CONFIG", "SET", "repl-diskless-sync-delay", "0");
        replica = closeLater(RedisServer.start("--replicaof", RedisServer.HOST, Integer.toString(port())));
        Await.until(
                "the replica has synced",
                () -> String.valueOf(replica.call("INFO", "replication")).contains("master_link_status:up"));
        return connect(port(), replica.port());
    }

    @Test
    void scriptsAndReadsReachThePrimary() throws InterruptedException {
        LockKey key = LockKey.of("order", 7);
        try (Lease lease = RedisLocks.of(adapter).acquire(key, HOUR)) {
            assertThat(lease.extend(HOUR)).isTrue();
            assertThat(adapter.get(bytes(key.toString()))).isNotNull();
            assertThat(adapter.getAll(List.of(bytes(key.toString())))).doesNotContainNull();
        }

        assertThat(server.integer("EXISTS", key.toString())).isZero();
        assertThat((String) replica.call("INFO", "commandstats"))
                .doesNotContain("cmdstat_eval", "cmdstat_get:", "cmdstat_mget:");
    }
}
