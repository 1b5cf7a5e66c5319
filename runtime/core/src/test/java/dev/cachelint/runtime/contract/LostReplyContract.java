package dev.cachelint.runtime.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LeaseLostException;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisAdapter;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.testing.RedisProxy;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Redis runs a command, and the connection breaks before the reply. Some clients then resend, and others throw. */
public abstract class LostReplyContract extends ConnectedTest {
    private static final LockKey KEY = LockKey.of("order", 7);

    private final boolean resends;
    private RedisProxy proxy;
    private RedisLocks locks;

    protected LostReplyContract(boolean resends) {
        super(Topology.STANDALONE);
        this.resends = resends;
    }

    protected abstract RedisAdapter<String, String> connect(int port);

    @Override
    protected final RedisAdapter<String, String> connect() {
        proxy = closeLater(RedisProxy.before(server.primaries().get(0)));
        return connect(proxy.port());
    }

    // Redis must know the scripts, or the lost reply would only be NOSCRIPT.
    @BeforeEach
    void warmUp() throws InterruptedException {
        locks = RedisLocks.of(adapter);
        locks.acquire(LockKey.of("warm-up"), HOUR).close();
    }

    @Test
    void anAcquireHoldsTheLockOrLeavesNone() {
        int lost = proxy.lostReplies();
        proxy.loseNextReplyTo(KEY.toString());

        Optional<Lease> lease = Optional.empty();
        try {
            lease = locks.tryAcquire(KEY, HOUR);
        } catch (RuntimeException e) {
            assertThat(resends).as(e.toString()).isFalse();
        }

        assertThat(proxy.lostReplies()).isEqualTo(lost + 1);
        assertThat(lease.isPresent()).isEqualTo(resends);
        assertThat(server.integer("EXISTS", KEY.toString())).isEqualTo(resends ? 1 : 0);
    }

    @Test
    void aReleaseReportsNoLoss() throws InterruptedException {
        Lease lease = locks.acquire(KEY, HOUR);
        int lost = proxy.lostReplies();
        proxy.loseNextReplyTo(KEY.toString());

        try {
            lease.close();
        } catch (RuntimeException e) {
            assertThat(e).isNotInstanceOf(LeaseLostException.class);
            assertThat(resends).as(e.toString()).isFalse();
        }

        assertThat(proxy.lostReplies()).isEqualTo(lost + 1);
        assertThat(server.integer("EXISTS", KEY.toString())).isZero();
    }
}
