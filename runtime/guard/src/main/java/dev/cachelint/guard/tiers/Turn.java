package dev.cachelint.guard.tiers;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cachelint.guard.CacheUnavailableException;
import dev.cachelint.guard.LoadFailedException;
import dev.cachelint.guard.load.LoadGate;
import dev.cachelint.guard.load.Nesting;
import dev.cachelint.guard.local.Flight;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.redis.Found;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.guard.value.ValueCoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One load that has been admitted: its permit, its keys' flights and their leases. For one thread at a time. */
final class Turn<K, V> {
    record Slot<K, V>(Flight<K, V> flight, Found.@Nullable Won lease) {}

    private final Tiers<K, V> tiers;
    private final LocalTier<K, V> local;
    private final List<Slot<K, V>> slots;
    private final Set<K> keys = new LinkedHashSet<>();
    private final LoadGate.Admission admission;
    private final boolean holdsConnection;
    private final boolean shared;
    private final @Nullable Nesting outer = Nesting.current();
    private final AtomicBoolean sawFallback = new AtomicBoolean();
    private boolean loading = true;
    private boolean overtaken;

    /** Takes over the admission, and one share of each key. */
    Turn(
            Tiers<K, V> tiers,
            List<Slot<K, V>> slots,
            LoadGate.Admission admission,
            boolean holdsConnection,
            boolean shared) {
        this.tiers = tiers;
        this.slots = slots;
        this.admission = admission;
        this.holdsConnection = holdsConnection;
        this.shared = shared;
        local = tiers.local();
        for (Slot<K, V> slot : slots) {
            keys.add(slot.flight().key());
            slot.flight().beginLoad(tiers.gate().lease(), holdsConnection);
        }
        admission.begin(keys.size());
    }

    Set<K> keys() {
        return keys;
    }

    /** Returns whether other callers may get the result. */
    boolean isShared() {
        return shared;
    }

    /** Returns what a thread must be told while it runs this load. */
    Nesting nesting() {
        return new Nesting(outer, tiers.gate(), keys, sawFallback);
    }

    /** Runs the loader on this thread, and ends the flights with what comes of it. */
    void run(Callable<Map<K, ? extends V>> loader) {
        Nesting before = Nesting.current();
        try {
            Map<K, ? extends V> rows;
            Nesting.set(nesting());
            try {
                rows = loader.call();
            } finally {
                Nesting.set(before);
            }
            endLoad(null, true);
            store(rows);
        } catch (Exception | Error e) {
            fail(e);
        } finally {
            leave();
        }
    }

    /** Gives back the permit, once. */
    void endLoad(@Nullable Throwable failure, boolean telling) {
        if (!loading) {
            return;
        }
        loading = false;
        boolean starved = false;
        for (Slot<K, V> slot : slots) {
            starved |= slot.flight().isStarved();
            slot.flight().endLoad(holdsConnection);
            tiers.gate().shares().giveBack(slot.flight().key(), true);
        }
        admission.end(keys, failure, telling && !starved);
    }

    /** Stores a value for each key, where an absent one is a missing row. */
    void store(Map<K, ? extends V> rows) {
        long loadedAt = System.nanoTime();
        Map<Slot<K, V>, ValueCoder.Encoded<V>> leased = new LinkedHashMap<>();
        for (Slot<K, V> slot : slots) {
            try {
                ValueCoder.Encoded<V> value = tiers.values()
                        .encode(slot.flight().key(), rows.get(slot.flight().key()));
                if (sawFallback.get()) {
                    end(List.of(slot), new Flight.Landed<>(entry(slot, value, loadedAt)));
                } else if (slot.lease() == null) {
                    local.land(slot.flight(), entry(slot, value, loadedAt));
                } else {
                    leased.put(slot, value);
                }
            } catch (LoadFailedException e) {
                end(List.of(slot), new Flight.Failed<>(e));
            }
        }
        if (!leased.isEmpty()) {
            storeInRedis(leased, loadedAt);
        }
    }

    /** Stores the value of a turn's one key. */
    void store(ValueCoder.Encoded<V> value) {
        Slot<K, V> slot = slots.get(0);
        if (sawFallback.get()) {
            disperse();
        } else if (slot.lease() == null) {
            local.land(slot.flight(), entry(slot, value, System.nanoTime()));
        } else {
            storeInRedis(Map.of(slot, value), System.nanoTime());
        }
    }

    boolean wasOvertaken() {
        return overtaken;
    }

    boolean hasLease() {
        return slots.get(0).lease() != null;
    }

    /** Ends the flights with a failure of the loader. */
    void fail(Throwable failure) {
        // One caller's cancellation says nothing of the database.
        if (failure instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
            endLoad(null, false);
            var interrupted = CacheUnavailableException.interrupted(tiers.name());
            interrupted.initCause(failure);
            end(slots, shared ? new Flight.Dispersed<>() : new Flight.Failed<>(interrupted));
            return;
        }
        endLoad(failure, true);
        Object subject = keys.size() == 1 ? keys.iterator().next() : keys.size() + " keys";
        String message = "The cache " + tiers.name() + " failed to load " + subject + ": " + failure;
        Throwable reported = failure instanceof Error ? failure : new LoadFailedException(message, failure);
        end(slots, new Flight.Failed<>(reported, keys.size() > 1));
    }

    /** Ends the flights with nothing to share. */
    void disperse() {
        end(slots, new Flight.Dispersed<>());
    }

    /** Lets others load the keys after a delay, while this turn keeps the right to store. */
    void yieldAfter(Duration delay) {
        release(slots, delay);
        slots.forEach(slot -> slot.flight().dueIn(delay.toNanos()));
    }

    /** Lets go of the flights. The last call on a turn. */
    void leave() {
        slots.forEach(slot -> local.leave(slot.flight()));
    }

    private void storeInRedis(Map<Slot<K, V>, ValueCoder.Encoded<V>> values, long loadedAt) {
        List<RedisTier.Write> writes = new ArrayList<>();
        values.forEach((slot, value) -> writes.add(new RedisTier.Write(requireNonNull(slot.lease()), value, false)));
        List<Boolean> stored = null;
        try {
            stored = tiers.redis().store(writes);
        } catch (RedisUnavailableException e) {
            // Safe to keep here: the log will tell of an invalidation, or show that it cannot.
            release(List.copyOf(values.keySet()), Duration.ZERO);
        }
        int index = 0;
        for (var value : values.entrySet()) {
            Flight<K, V> flight = value.getKey().flight();
            LocalEntry<V> entry = entry(value.getKey(), value.getValue(), loadedAt);
            if (stored == null || stored.get(index++)) {
                local.land(flight, entry);
            } else {
                overtaken = true;
                local.end(flight, new Flight.Landed<>(entry));
            }
        }
    }

    private LocalEntry<V> entry(Slot<K, V> slot, ValueCoder.Encoded<V> value, long loadedAt) {
        long fresh = MILLISECONDS.toNanos(value.life().fresh());
        // The time that storing took is counted only where there is a Redis, whose entry must not be outlived.
        long spent = slot.lease() == null ? 0 : System.nanoTime() - loadedAt;
        return local.entry(
                slot.flight(),
                false,
                value.content(),
                Math.max(1, fresh - spent),
                value.life().stale());
    }

    private void end(List<Slot<K, V>> ended, Flight.Ending<V> how) {
        release(ended, Duration.ZERO);
        ended.forEach(slot -> local.end(slot.flight(), how));
    }

    private void release(List<Slot<K, V>> released, Duration delay) {
        List<Found.Won> leases = new ArrayList<>();
        for (Slot<K, V> slot : released) {
            if (slot.lease() != null) {
                leases.add(slot.lease());
            }
        }
        if (!leases.isEmpty()) {
            tiers.redis().release(leases, delay);
        }
    }
}
