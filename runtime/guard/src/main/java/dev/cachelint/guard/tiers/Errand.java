package dev.cachelint.guard.tiers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.CacheUnavailableException.Reason;
import dev.cachelint.guard.load.LoadGate;
import dev.cachelint.guard.local.Flight;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One caller's wait for some keys. It joins their flights, takes the steps that fall due, and hands its owner a
 * {@link Turn} whenever there is a load to run. A key that it cannot or must not wait for, it loads alone.
 */
final class Errand<K, V> implements AutoCloseable {
    private static final long LONGEST_PAUSE = MILLISECONDS.toNanos(25);
    private static final int MOST_PAUSES_FOR_LOOKUP = 40;
    private static final long SHORTEST_WAIT_BEFORE_RESCUE = SECONDS.toNanos(1);

    /**
     * How the owner runs loads.
     *
     * @param onCaller even a load that others wait for runs on the caller's thread
     * @param onlyFresh a stale entry is no answer
     * @param isFill it runs beside a caller that is loading alone, and may have to wait for that one's connection
     */
    record Manner(boolean onCaller, boolean onlyFresh, boolean isFill) {}

    private final Tiers<K, V> tiers;
    private final LocalTier<K, V> local;
    private final LoadGate gate;
    private final RedisLookups<K, V> lookups;
    private final Manner manner;
    private final long startedAt = System.nanoTime();
    private final List<Flight<K, V>> open = new ArrayList<>();
    private final List<Flight<K, V>> alone = new ArrayList<>();
    // Those whose load this caller began. It waits for them for as long as they take.
    private final Set<Flight<K, V>> own = new HashSet<>();
    // Those for which nothing that is cached will do.
    private final Set<K> mustLoad = new HashSet<>();
    private final Map<K, Answer<V>> answers = new HashMap<>();
    // Each key tries once more after a batch of another caller's has failed.
    private final Set<K> retried = new HashSet<>();
    private long waitingSince = startedAt;

    Errand(Tiers<K, V> tiers, RedisLookups<K, V> lookups, Manner manner) {
        this.tiers = tiers;
        this.lookups = lookups;
        this.manner = manner;
        local = tiers.local();
        gate = tiers.gate();
    }

    void add(Collection<K> keys) {
        for (K key : keys) {
            byte[] text = tiers.keyEncoder().apply(key);
            if (!gate.isInsideLoadOf(key)) {
                open.add(local.join(key, text));
            } else if (manner.onCaller()) {
                alone.add(local.flyAlone(key, text));
            } else {
                throw new IllegalStateException(
                        "The loader of the cache " + tiers.name() + " asked for its own key, " + key);
            }
        }
    }

    void addAlone(K key) {
        mustLoad.add(key);
        alone.add(local.flyAlone(key, tiers.keyEncoder().apply(key)));
    }

    Map<K, Answer<V>> answers() {
        return answers;
    }

    /** Returns the next load to run, or null when every key has its answer. */
    @Nullable
    Turn<K, V> advance() {
        while (true) {
            Turn<K, V> turn = step();
            collect();
            if (turn == null && !alone.isEmpty()) {
                turn = loadAlone();
            }
            if (turn != null || open.isEmpty()) {
                return turn;
            }
            pauseOrGiveUp();
        }
    }

    /** Reads the tiers once, and loads nothing. */
    void peek() {
        List<Flight<K, V>> flights = new ArrayList<>();
        // A flight that is busy may be a refresh, or a load that is not this caller's to wait for.
        open.replaceAll(flight -> {
            if (flight.tryBeginStep(false)) {
                flights.add(flight);
                return flight;
            }
            local.leave(flight);
            return local.flyAlone(flight.key(), flight.text());
        });
        try {
            lookups.lookUp(open, false);
        } finally {
            flights.forEach(Flight::endStep);
        }
        collect();
    }

    /** Returns a load of the keys that nobody else is loading, and waits for no other load. */
    @Nullable
    Turn<K, V> advanceOnce() throws InterruptedException {
        for (Flight<K, V> flight : open) {
            for (int pauses = 0; pauses < MOST_PAUSES_FOR_LOOKUP && flight.isBeingLookedUp(); pauses++) {
                flight.awaitEnd(LONGEST_PAUSE);
            }
        }
        return step();
    }

    /** Takes the steps that are due. */
    @Nullable
    Turn<K, V> step() {
        boolean hasPermit = gate.isInsideLoad();
        List<Flight<K, V>> due = new ArrayList<>(open.size());
        for (Flight<K, V> flight : open) {
            if (!own.contains(flight) && flight.tryBeginStep(hasPermit)) {
                due.add(flight);
            }
        }
        if (due.isEmpty()) {
            return null;
        }
        try {
            List<Flight<K, V>> toLoad = lookups.lookUp(due, manner.onlyFresh());
            return toLoad.isEmpty() ? null : admit(toLoad);
        } finally {
            due.forEach(Flight::endStep);
        }
    }

    @Override
    public void close() {
        open.forEach(local::leave);
        open.clear();
    }

    private @Nullable Turn<K, V> admit(List<Flight<K, V>> wanted) {
        List<Flight<K, V>> flights = new ArrayList<>();
        for (Flight<K, V> flight : wanted) {
            if (manner.isFill()) {
                flight.markStarved();
            }
            if (gate.shares().tryTake(flight.key(), manner.isFill() ? Long.MAX_VALUE : 0)) {
                flights.add(flight);
            } else {
                flight.dueIn(4 * LONGEST_PAUSE);
            }
        }
        List<Turn.Slot<K, V>> slots = List.of();
        LoadGate.Admission admission = null;
        try {
            boolean inTransaction = !flights.isEmpty() && isInTransaction();
            boolean holdsConnection = inTransaction && manner.onCaller();
            List<Flight<K, V>> admitted = new ArrayList<>(flights);
            if (manner.onCaller() && manner.onlyFresh()) {
                // This caller has a stale value to go on with, and waits for nothing.
                admission = flights.isEmpty() ? null : gate.tryEnterSpare();
            } else if (inTransaction && !holdsConnection) {
                admission = gate.tryEnterSpare();
                if (admission == null) {
                    flights.forEach(this::goAlone);
                }
            } else if (!flights.isEmpty()) {
                admission = queue(admitted, holdsConnection);
            }
            // After the permit, so that no lease runs out in the queue, and what was loaded meanwhile is seen.
            slots = admission == null ? slots : lookups.claim(admitted, manner.onlyFresh());
            if (admission == null || slots.isEmpty()) {
                return null;
            }
            slots.forEach(slot -> own.add(slot.flight()));
            return new Turn<>(tiers, slots, admission, holdsConnection, true);
        } finally {
            if (admission != null && slots.isEmpty()) {
                admission.cancel();
            }
            flights.stream()
                    .filter(flight -> !own.contains(flight))
                    .forEach(flight -> gate.shares().giveBack(flight.key(), false));
        }
    }

    /** Waits for a permit, and takes from the list what no longer needs one. Returns null if refused. */
    private LoadGate.@Nullable Admission queue(List<Flight<K, V>> flights, boolean holdsConnection) {
        long queuedAt = System.nanoTime();
        Map<Flight<K, V>, Integer> tickets = new HashMap<>();
        flights.forEach(flight -> tickets.put(flight, flight.beginQueueing(holdsConnection)));
        try {
            boolean rescuable = flights.stream().allMatch(this::mayBeRescuedEarly);
            return gate.enter(holdsConnection, rescuable ? waitBeforeRescue() : Long.MAX_VALUE);
        } catch (CacheUnavailableException e) {
            // An interrupt is this caller's own affair: another takes over.
            if (e.reason() == Reason.INTERRUPTED) {
                throw e;
            }
            for (Flight<K, V> flight : flights) {
                if (flight.isLoading()) {
                    flight.dueIn(gate.lease() / 4);
                } else {
                    local.end(flight, new Flight.Failed<>(e));
                }
            }
            return null;
        } finally {
            waitingSince += tiers.maxWait() == null ? System.nanoTime() - queuedAt : 0;
            tickets.forEach((flight, ticket) -> {
                if (!flight.endQueueing(ticket, holdsConnection)) {
                    flights.remove(flight);
                }
            });
        }
    }

    private @Nullable Turn<K, V> loadAlone() {
        List<Turn.Slot<K, V>> slots = new ArrayList<>();
        for (Flight<K, V> flight : alone) {
            if (gate.shares().tryTake(flight.key(), hungAfter())) {
                slots.add(new Turn.Slot<>(flight, null));
            } else {
                answers.put(flight.key(), new Answer.Unserved<>(gate.refused(Reason.WAIT_TIMED_OUT)));
            }
        }
        alone.clear();
        if (slots.isEmpty()) {
            return null;
        }
        try {
            boolean holdsConnection = isInTransaction();
            LoadGate.Admission admission = gate.enter(holdsConnection, Long.MAX_VALUE);
            // The shared load may have landed while this one queued.
            slots.removeIf(slot -> !mustLoad.contains(slot.flight().key())
                    && answerLocally(slot.flight().key()));
            if (slots.isEmpty()) {
                admission.cancel();
                return null;
            }
            var turn = new Turn<>(tiers, slots, admission, holdsConnection, false);
            slots.forEach(slot -> {
                open.add(slot.flight());
                own.add(slot.flight());
            });
            return turn;
        } catch (CacheUnavailableException e) {
            for (Turn.Slot<K, V> slot : slots) {
                gate.shares().giveBack(slot.flight().key(), false);
                answers.put(slot.flight().key(), new Answer.Unserved<>(e));
            }
            return null;
        }
    }

    /** A load is not taken for hung sooner than callers were told to wait for it. */
    private long hungAfter() {
        Duration maxWait = tiers.maxWait();
        return maxWait == null ? gate.lease() : Math.max(gate.lease(), maxWait.toNanos());
    }

    private boolean answerLocally(K key) {
        LocalEntry<V> entry = local.peek(key);
        if (entry == null || !local.isFresh(entry)) {
            return false;
        }
        gate.shares().giveBack(key, false);
        answers.put(key, new Answer.Served<>(entry, false));
        return true;
    }

    /** Takes the answers of the flights that have ended. */
    void collect() {
        List<K> again = new ArrayList<>();
        open.removeIf(flight -> {
            Flight.Ending<V> ending = flight.ending();
            if (ending == null) {
                return false;
            }
            if (ending instanceof Flight.Landed<V> landed) {
                answers.put(
                        flight.key(),
                        new Answer.Served<>(landed.entry(), landed.entry().arrivedStale()));
            } else if (ending instanceof Flight.Failed<V> failed) {
                if (failed.ofBatch() && !own.contains(flight) && retried.add(flight.key())) {
                    again.add(flight.key());
                } else {
                    answers.put(flight.key(), new Answer.Unserved<>(failed.failure()));
                }
            } else {
                alone.add(local.flyAlone(flight.key(), flight.text()));
            }
            local.leave(flight);
            return true;
        });
        add(again);
    }

    private void pauseOrGiveUp() {
        Duration maxWait = tiers.maxWait();
        long now = System.nanoTime();
        if (maxWait == null && open.stream().anyMatch(Flight::isQueueing)) {
            waitingSince = now;
        }
        long left = (maxWait == null ? 2 * gate.lease() : maxWait.toNanos()) - (now - waitingSince);
        boolean inTransaction = isInTransaction();
        long pause = left > 0 ? Math.min(left, LONGEST_PAUSE) : LONGEST_PAUSE;
        Flight<K, V> awaited = null;
        for (Flight<K, V> flight : List.copyOf(open)) {
            if (flight.ending() != null) {
                // It is collected next.
                pause = 0;
                continue;
            }
            boolean timedOut = left <= 0 && !own.contains(flight);
            if (inTransaction && flight.needingConnectionFor() > gate.patience()) {
                // The load may be waiting for the very connection that this caller holds.
                flight.markStarved();
                goAlone(flight);
            } else if (timedOut && manner.onCaller()) {
                goAlone(flight);
            } else if (timedOut || (now - startedAt > waitBeforeRescue() && mayBeRescuedEarly(flight))) {
                answers.put(flight.key(), new Answer.Unserved<>(gate.refused(Reason.WAIT_TIMED_OUT)));
                leave(flight);
            } else {
                pause = own.contains(flight) ? pause : flight.untilDue(pause);
                awaited = flight;
            }
        }
        try {
            if (awaited != null && alone.isEmpty()) {
                awaited.awaitEnd(pause);
            }
        } catch (InterruptedException e) {
            throw CacheUnavailableException.interrupted(tiers.name());
        }
    }

    private void goAlone(Flight<K, V> flight) {
        alone.add(local.flyAlone(flight.key(), flight.text()));
        leave(flight);
    }

    private void leave(Flight<K, V> flight) {
        open.remove(flight);
        local.leave(flight);
    }

    private boolean isInTransaction() {
        return tiers.inTransaction().getAsBoolean();
    }

    private boolean mayBeRescuedEarly(Flight<K, V> flight) {
        LocalEntry<V> entry = manner.onlyFresh() ? null : tiers.lastResort(flight.key());
        return entry != null && entry.mayBeServedStale() && !local.isFresh(entry);
    }

    private long waitBeforeRescue() {
        return Math.max(SHORTEST_WAIT_BEFORE_RESCUE, gate.patience());
    }
}
