package dev.cachelint.guard.local;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * This process's one fetch of a key, shared by all who want it. It has no leader: whenever a step is due, such as
 * another look at Redis or a second load beside one that hangs, the first of its callers to notice takes that step.
 */
public final class Flight<K, V> {
    /** How a flight ended. */
    public sealed interface Ending<V> {}

    public record Landed<V>(LocalEntry<V> entry) implements Ending<V> {}

    /** The failure of a whole batch may be some other key's. */
    public record Failed<V>(Throwable failure, boolean ofBatch) implements Ending<V> {
        public Failed(Throwable failure) {
            this(failure, false);
        }
    }

    /** The load gave nothing that may be shared, so each caller loads for itself. */
    public record Dispersed<V>() implements Ending<V> {}

    final Era era;

    private final K key;
    private final byte[] text;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile @Nullable Ending<V> ending;
    private volatile byte @Nullable [] misfit;
    private volatile boolean starved;
    private int holders = 1;
    private int drivers;
    private int queued;
    private int loading;
    private int loadsBegun;
    private int looks;
    private long dueAt = System.nanoTime();
    private int needingConnection;
    private long needingConnectionSince;

    Flight(K key, byte[] text, Era era) {
        this.key = key;
        this.text = text;
        this.era = era;
    }

    public K key() {
        return key;
    }

    /** Returns the key as its format writes it. */
    public byte[] text() {
        return text;
    }

    public @Nullable Ending<V> ending() {
        return ending;
    }

    public void awaitEnd(long nanos) throws InterruptedException {
        boolean unused = ended.await(nanos, NANOSECONDS);
    }

    /** Returns the stamp of an entry in Redis that this node cannot decode, and so must replace. */
    public byte @Nullable [] misfit() {
        return misfit;
    }

    public void setMisfit(byte[] stamp) {
        misfit = stamp;
    }

    /**
     * Takes the next step, if it is due and nobody is taking it. Must be followed by {@link #endStep}.
     *
     * @param hasPermit the caller may pass one that is queueing for a permit, which might be waiting for this caller's
     */
    public synchronized boolean tryBeginStep(boolean hasPermit) {
        boolean free = drivers == 0 || (hasPermit && drivers == queued);
        if (ending != null || !free || System.nanoTime() - dueAt < 0) {
            return false;
        }
        drivers++;
        return true;
    }

    public synchronized void endStep() {
        drivers--;
    }

    /** Returns how long until a step is due, or the given time if that is shorter or a step is under way. */
    public synchronized long untilDue(long atMost) {
        return drivers > 0 ? atMost : Math.min(atMost, dueAt - System.nanoTime());
    }

    public synchronized void dueIn(long nanos) {
        dueAt = System.nanoTime() + nanos;
    }

    /** Counts a look that found the key busy, and returns the count. */
    public synchronized int countLook() {
        return ++looks;
    }

    /** Notes a wait for a permit. Returns a ticket for {@link #endQueueing}. */
    public synchronized int beginQueueing(boolean holdsConnection) {
        queued++;
        needConnection(holdsConnection, 1);
        return loadsBegun;
    }

    /** Returns false if the flight has ended meanwhile, or another caller has begun its load. */
    public synchronized boolean endQueueing(int ticket, boolean holdsConnection) {
        queued--;
        needConnection(holdsConnection, -1);
        return ending == null && loadsBegun == ticket && drivers - queued == 1;
    }

    public synchronized boolean isQueueing() {
        return queued > 0;
    }

    /** Notes a load, which holds the flight. Each one beside a hung one is given twice as long before the next. */
    public synchronized void beginLoad(long leaseNanos, boolean holdsConnection) {
        holders++;
        loadsBegun++;
        dueIn(leaseNanos * (1L << Math.min(loading++, 3)));
        needConnection(holdsConnection, 1);
    }

    public synchronized void endLoad(boolean holdsConnection) {
        loading--;
        needConnection(holdsConnection, -1);
    }

    /** Returns whether somebody is taking a step that may well end in no load. */
    public synchronized boolean isBeingLookedUp() {
        return ending == null && drivers > queued && loading == 0;
    }

    public synchronized boolean isLoading() {
        return loading > 0;
    }

    /** Returns for how long the flight has depended on a load that has to get a database connection first. */
    public synchronized long needingConnectionFor() {
        return needingConnection == 0 ? 0 : System.nanoTime() - needingConnectionSince;
    }

    /** Returns whether the load may have waited for a caller's connection, so that its duration tells nothing. */
    public boolean isStarved() {
        return starved;
    }

    public void markStarved() {
        starved = true;
    }

    synchronized boolean board() {
        if (holders == 0 || ending != null) {
            return false;
        }
        holders++;
        return true;
    }

    /** Returns whether that was the last holder. */
    synchronized boolean leave() {
        return --holders == 0;
    }

    synchronized void end(Ending<V> how) {
        if (ending == null) {
            ending = how;
            ended.countDown();
        }
    }

    private void needConnection(boolean holdsConnection, int change) {
        if (!holdsConnection) {
            if (needingConnection == 0) {
                needingConnectionSince = System.nanoTime();
            }
            needingConnection += change;
        }
    }
}
