package dev.cachelint.runtime.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LeaseLostException;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.LockUnavailableException;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.testing.Await;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The whole suite that every adapter passes: the port, the writes and, here, the locks. */
public abstract class AdapterContract extends WritesContract {
    protected static final LockKey KEY = LockKey.of("product", 10086);
    protected static final String RAW_KEY = "lock:product:10086";

    protected RedisLocks locks;

    protected AdapterContract(Topology topology) {
        super(topology);
    }

    @BeforeEach
    void makeLocks() {
        locks = RedisLocks.of(adapter);
    }

    @Test
    void aLockExcludesOthersUntilItIsClosed() throws InterruptedException {
        Object token;
        try (Lease lease = locks.acquire(KEY, HOUR)) {
            token = server.call("GET", RAW_KEY);
            assertThat(lease.isHeld()).isTrue();
            assertThat(server.integer("PTTL", RAW_KEY)).isBetween(1L, HOUR.toMillis());
            assertThat(locks.tryAcquire(KEY, HOUR)).isEmpty();
            assertThatThrownBy(() -> locks.acquire(KEY, HOUR, Duration.ofMillis(20)))
                    .isInstanceOf(LockUnavailableException.class)
                    .hasMessageContaining(RAW_KEY);
            assertThat(locks.tryAcquire(LockKey.of("order", 10086), HOUR)).isPresent();
        }
        assertThat(locks.tryAcquire(KEY, HOUR)).isPresent();
        assertThat(server.call("GET", RAW_KEY)).isNotNull().isNotEqualTo(token);
    }

    @Test
    void aHolderWhoseLeaseRanOutCannotTouchItsSuccessor() throws InterruptedException {
        Lease late = locks.acquire(KEY, HOUR);
        server.call("PEXPIRE", RAW_KEY, "20");
        try (Lease successor = locks.acquire(KEY, HOUR)) {
            assertThat(late.extend(Duration.ofDays(1))).isFalse();
            assertThat(late.isHeld()).isFalse();
            assertThatThrownBy(late::close).isInstanceOf(LeaseLostException.class);

            assertThat(server.integer("PTTL", RAW_KEY)).isBetween(1L, HOUR.toMillis());
            assertThat(successor.release()).isTrue();
        }
    }

    @Test
    void extendsAndReleasesAfterNoscript() throws InterruptedException {
        Lease lease = locks.acquire(KEY, HOUR);
        server.primaries().forEach(primary -> primary.call("SCRIPT", "FLUSH"));

        assertThat(lease.extend(Duration.ofDays(1))).isTrue();
        assertThat(lease.extend(Duration.ofSeconds(1))).isTrue();
        assertThat(server.integer("PTTL", RAW_KEY)).isGreaterThan(HOUR.toMillis());
        assertThat(lease.release()).isTrue();
        assertThat(lease.release()).isFalse();
        assertThat(server.integer("EXISTS", RAW_KEY)).isZero();
    }

    @Test
    void anInterruptedThreadReleasesButDoesNotAcquire() throws InterruptedException {
        Lease lease = locks.acquire(KEY, HOUR);
        Thread.currentThread().interrupt();
        lease.close();

        assertThatThrownBy(() -> locks.acquire(KEY, HOUR)).isInstanceOf(InterruptedException.class);
        assertThat(server.integer("EXISTS", RAW_KEY)).isZero();
    }

    @Test
    void renewsInTheBackgroundWhereTheClientCanBeShared() throws InterruptedException {
        if (!adapter.isThreadSafe()) {
            assertThatIllegalStateException().isThrownBy(locks::withRenewal).withMessageContaining("pool");
            return;
        }
        try (Lease lease = locks.withRenewal().acquire(KEY, Duration.ofMillis(2_400))) {
            long[] previous = {Long.MAX_VALUE};
            Await.until("the lock's TTL rises", () -> {
                long before = previous[0];
                previous[0] = server.integer("PTTL", RAW_KEY);
                return previous[0] > before;
            });
            assertThat(lease.isHeld()).isTrue();
        }
    }

    @Test
    void comparesAndDeletesAHandMadeLock() {
        server.call("SET", "order_lock_7", "mine");
        assertThat(RedisLocks.compareAndDelete(adapter, "order_lock_7", "theirs"))
                .isFalse();
        assertThat(server.call("GET", "order_lock_7")).isEqualTo("mine");
        assertThat(RedisLocks.compareAndDelete(adapter, "order_lock_7", "mine")).isTrue();
        assertThat(server.integer("EXISTS", "order_lock_7")).isZero();
    }
}
