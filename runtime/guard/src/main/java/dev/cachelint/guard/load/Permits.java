package dev.cachelint.guard.load;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The limit on loads that run at once, with a fair queue.
 *
 * <p>A caller that holds a database connection goes first, since loads that have a permit may be waiting for its
 * connection. If only such loads have the permits and none moves, one such caller at a time may overdraw the limit:
 * they are not at the database, and waiting for them would be a deadlock.
 */
public final class Permits {
    private static final long OVERDRAFT_CHECK_NANOS = MILLISECONDS.toNanos(20);

    /** One cache's permits. */
    static final class Account {
        private final boolean isOwedOne;
        private int held;

        /** A cache that is owed one may overdraw if it has none: the stalled loads may be waiting for it, on other threads. */
        Account(boolean isOwedOne) {
            this.isOwedOne = isOwedOne;
        }
    }

    record Permit(Account account, boolean holdsConnection, boolean overdraft) {}

    /**
     * How long a caller waits, in nanoseconds.
     *
     * @param stall it gives up when no load has begun or ended for so long
     * @param overdraft after so long a stall, it may overdraw
     */
    record Patience(long total, long stall, long overdraft) {}

    private final int limit;
    private final ReentrantLock lock = new ReentrantLock();
    private final Deque<Condition> withConnection = new ArrayDeque<>();
    private final Deque<Condition> others = new ArrayDeque<>();
    private int taken;
    private int takenWithConnection;
    private long movedAt = System.nanoTime();
    private long anyMovedAt = movedAt;

    public Permits(int limit) {
        this.limit = limit;
    }

    public int limit() {
        return limit;
    }

    /** Returns null if the patience runs out. */
    @Nullable
    Permit acquire(Account account, boolean holdsConnection, Patience patience) throws InterruptedException {
        long start = System.nanoTime();
        Deque<Condition> queue = holdsConnection ? withConnection : others;
        Condition turn = lock.newCondition();
        lock.lock();
        try {
            queue.add(turn);
            while (true) {
                long now = System.nanoTime();
                if (turn.equals(first())) {
                    if (taken < limit) {
                        return take(new Permit(account, holdsConnection, false));
                    }
                    if (holdsConnection && takenWithConnection == 0 && now - movedAt >= patience.overdraft()) {
                        return take(new Permit(account, true, true));
                    }
                }
                if (account.isOwedOne && account.held == 0 && taken >= limit && now - movedAt >= patience.overdraft()) {
                    return take(new Permit(account, holdsConnection, true));
                }
                long left = Math.min(patience.total() - (now - start), patience.stall() - (now - anyMovedAt));
                if (left <= 0 && taken >= limit) {
                    return null;
                }
                // With a permit free, those ahead are just waking up.
                boolean soon = holdsConnection || account.isOwedOne || left <= 0;
                long unused = turn.awaitNanos(soon ? OVERDRAFT_CHECK_NANOS : left);
            }
        } finally {
            queue.remove(turn);
            wakeFirst();
            lock.unlock();
        }
    }

    /** Takes a permit only if that leaves half of them for callers that hold a connection. */
    @Nullable
    Permit tryAcquireSpare(Account account) {
        lock.lock();
        try {
            return taken < Math.max(1, limit / 2) && first() == null ? take(new Permit(account, false, false)) : null;
        } finally {
            lock.unlock();
        }
    }

    void release(Permit permit) {
        lock.lock();
        try {
            count(permit, -1);
            wakeFirst();
        } finally {
            lock.unlock();
        }
    }

    private Permit take(Permit permit) {
        count(permit, 1);
        return permit;
    }

    private void count(Permit permit, int change) {
        anyMovedAt = System.nanoTime();
        permit.account().held += change;
        if (!permit.overdraft()) {
            taken += change;
            movedAt = anyMovedAt;
        }
        if (permit.holdsConnection()) {
            takenWithConnection += change;
        }
    }

    private @Nullable Condition first() {
        return withConnection.isEmpty() ? others.peek() : withConnection.peek();
    }

    private void wakeFirst() {
        Condition first = first();
        if (first != null) {
            first.signal();
        }
    }
}
