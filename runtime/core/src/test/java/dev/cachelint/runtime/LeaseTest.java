package dev.cachelint.runtime;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.runtime.contract.ConnectedTest;
import dev.cachelint.runtime.contract.Topology;
import dev.cachelint.runtime.jedis.JedisAdapter;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import redis.clients.jedis.JedisPool;
import redis.clients.jedis.JedisPoolConfig;

/** How a lease behaves over time, which is the same through every adapter. */
class LeaseTest extends ConnectedTest {
    private static final LockKey KEY = LockKey.of("product", 1);
    private static final Duration LEASE = ofMillis(1_200);

    private RedisLocks locks;

    LeaseTest() {
        super(Topology.STANDALONE);
    }

    @Override
    protected RedisAdapter<String, String> connect() {
        // The client outwaits the tests, so no notice can come from its timeout.
        var jedis =
                JedisAdapter.of(closeLater(new JedisPool(new JedisPoolConfig(), RedisServer.HOST, port(), 600_000)));
        locks = RedisLocks.of(jedis);
        return jedis;
    }

    @Test
    void aHolderLearnsThatItsTimeRanOut() throws InterruptedException {
        Lease late = locks.acquire(KEY, ofMillis(200));
        try (Lease successor = locks.acquire(KEY, HOUR)) {
            assertThat(late.isHeld()).isFalse();
            awaitLoss(late);
            assertThatThrownBy(late::checkHeld).isInstanceOf(LeaseLostException.class);
            assertThat(late.extend(HOUR)).isFalse();
            assertThat(late.release()).isFalse();
            late.close();
            assertThat(successor.release()).isTrue();
        }
    }

    @Test
    void closingReportsALossThatOnlyRedisKnew() throws InterruptedException {
        Lease lease = locks.acquire(KEY, HOUR);
        server.call("SET", KEY.toString(), "successor");
        assertThatThrownBy(lease::close).isInstanceOf(LeaseLostException.class).hasMessageContaining("lock:product:1");
        assertThat(server.call("GET", KEY.toString())).isEqualTo("successor");
    }

    @Test
    void renewalOutlastsTheLeaseAndEndsAtItsLimit() throws InterruptedException {
        Lease lease = locks.withRenewal(LEASE.multipliedBy(2)).acquire(KEY, LEASE);
        long firstExpiry = expiry();
        long[] lastExpiry = {firstExpiry};
        Await.until("the lock is gone", () -> {
            long expiry = expiry();
            lastExpiry[0] = Math.max(lastExpiry[0], expiry);
            return expiry < 0;
        });

        assertThat(lastExpiry[0] - firstExpiry).isGreaterThan(LEASE.toMillis() / 2);
        assertThat(lease.isHeld()).isFalse();
    }

    @Test
    void renewalFindsAStolenLock() throws InterruptedException {
        Lease lease = locks.withRenewal().acquire(KEY, LEASE);
        server.call("SET", KEY.toString(), "thief");
        awaitLoss(lease);
        assertThat(server.integer("PTTL", KEY.toString())).isEqualTo(-1);
    }

    @Test
    void renewalSurvivesABrokenConnection() throws InterruptedException {
        try (Lease lease = locks.withRenewal().acquire(KEY, LEASE.multipliedBy(2))) {
            server.call("CLIENT", "KILL", "TYPE", "normal");
            long firstExpiry = expiry();
            Await.until("the lease is renewed", () -> expiry() > firstExpiry + 500);
            assertThat(lease.isHeld()).isTrue();
        }
    }

    @Test
    void aHolderLearnsOfTheLossWhileRedisHangs() throws InterruptedException {
        Lease lease = locks.withRenewal().acquire(KEY, LEASE);
        redis().freeze();
        try {
            awaitLoss(lease);
            assertThat(lease.isHeld()).isFalse();
        } finally {
            redis().thaw();
        }
    }

    @Test
    void aReleasedLeaseIsNeitherRenewedNorReportedLost() throws InterruptedException {
        AtomicInteger notices = new AtomicInteger();
        try (Lease lease = locks.withRenewal().acquire(KEY, LEASE)) {
            lease.onLost(notices::incrementAndGet);
        }
        server.call("CONFIG", "RESETSTAT");
        awaitLoss(locks.acquire(LockKey.of("clock"), LEASE));

        assertThat(notices).hasValue(0);
        assertThat((String) server.call("INFO", "commandstats")).doesNotContain("cmdstat_eval");
    }

    @Test
    void aLockThatArrivesAfterItsLeaseIsNotHandedOut() {
        server.call("CLIENT", "PAUSE", "400");
        assertThat(locks.tryAcquire(KEY, ofMillis(1))).isEqualTo(Optional.empty());
    }

    @Test
    void aGivenWaitIsNotCutShortByTheLimitOnAttempts() throws InterruptedException {
        RedisLocks impatient = locks.withBackoff(Backoff.exponential().withMaxAttempts(1));
        Lease first = locks.acquire(KEY, HOUR);
        assertThatThrownBy(() -> impatient.acquire(KEY, HOUR)).isInstanceOf(LockUnavailableException.class);

        server.call("PEXPIRE", KEY.toString(), "200");
        assertThat(impatient.acquire(KEY, HOUR, HOUR).release()).isTrue();
        assertThat(first.release()).isFalse();
    }

    @Test
    void anyThreadMayRelease() throws InterruptedException {
        assertThat(CompletableFuture.supplyAsync(locks.acquire(KEY, HOUR)::release)
                        .join())
                .isTrue();
    }

    @Test
    void refusesALeaseThatWouldNeverOrAlreadyHaveEnded() {
        assertThatIllegalArgumentException().isThrownBy(() -> locks.acquire(KEY, Duration.ZERO));
        assertThatIllegalArgumentException().isThrownBy(() -> locks.tryAcquire(KEY, ofMillis(-1)));
        assertThat(server.integer("DBSIZE")).isZero();
    }

    private RedisServer redis() {
        return server.primaries().get(0);
    }

    /** Returns when the lock expires by the server's clock, or -1 if it is gone. */
    private long expiry() {
        return server.integer("EVAL", """
                local now, left = redis.call('TIME'), redis.call('PTTL', KEYS[1])
                return left < 0 and -1 or now[1] * 1000 + now[2] / 1000 + left
                """, "1", KEY.toString());
    }

    private static void awaitLoss(Lease lease) throws InterruptedException {
        CountDownLatch lost = new CountDownLatch(1);
        lease.onLost(lost::countDown);
        lost.await();
    }
}
