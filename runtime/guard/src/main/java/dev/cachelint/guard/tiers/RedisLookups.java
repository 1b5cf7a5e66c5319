package dev.cachelint.guard.tiers;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.local.Flight;
import dev.cachelint.guard.local.LocalEntry;
import dev.cachelint.guard.local.LocalTier;
import dev.cachelint.guard.redis.Found;
import dev.cachelint.guard.redis.RedisTier;
import dev.cachelint.guard.redis.RedisUnavailableException;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.Backoff;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Ends flights with what the tiers already hold, and takes leases for the rest. */
final class RedisLookups<K, V> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final Backoff POLLS =
            Backoff.exponential().withDelays(Duration.ofMillis(10), Duration.ofMillis(200));

    private final Tiers<K, V> tiers;
    private final LocalTier<K, V> local;
    private final AtomicBoolean warned = new AtomicBoolean();

    RedisLookups(Tiers<K, V> tiers) {
        this.tiers = tiers;
        local = tiers.local();
    }

    /** Returns the flights that need a load. The others have landed, or are due again when another node may be done. */
    List<Flight<K, V>> lookUp(List<Flight<K, V>> flights, boolean onlyFresh) {
        List<Flight<K, V>> unfound = new ArrayList<>();
        List<Flight<K, V>> toRead = new ArrayList<>(flights.size());
        List<byte[]> texts = new ArrayList<>(flights.size());
        for (Flight<K, V> flight : flights) {
            // Another flight may have landed between the miss and this one's start.
            LocalEntry<V> entry = local.peek(flight.key());
            if (entry != null && local.isFresh(entry)) {
                local.end(flight, new Flight.Landed<>(entry));
            } else if (tiers.invalidations().mayUseRedis(flight.key())) {
                toRead.add(flight);
                texts.add(flight.text());
            } else {
                unfound.add(flight);
            }
        }
        if (toRead.isEmpty()) {
            return unfound;
        }
        try {
            List<Found> found = tiers.redis().read(texts);
            for (int i = 0; i < toRead.size(); i++) {
                forgetIfGone(toRead.get(i), found.get(i));
                if (!settle(toRead.get(i), found.get(i), onlyFresh)) {
                    unfound.add(toRead.get(i));
                }
            }
        } catch (RedisUnavailableException e) {
            // The claim that follows tells an outage from a key of another type, which it overwrites.
            for (Flight<K, V> flight : toRead) {
                LocalEntry<V> entry = local.peek(flight.key());
                if (entry != null && local.standing(entry) == LocalTier.Standing.RECHECK) {
                    local.end(flight, new Flight.Landed<>(entry));
                } else {
                    unfound.add(flight);
                }
            }
        }
        return unfound;
    }

    /** Returns the flights that this caller is to load: with a lease, or without if Redis cannot give one. */
    List<Turn.Slot<K, V>> claim(List<Flight<K, V>> flights, boolean onlyFresh) {
        List<Turn.Slot<K, V>> slots = new ArrayList<>();
        List<Flight<K, V>> toClaim = new ArrayList<>();
        for (Flight<K, V> flight : flights) {
            if (tiers.invalidations().mayUseRedis(flight.key())) {
                toClaim.add(flight);
            } else {
                slots.add(new Turn.Slot<>(flight, null));
            }
        }
        if (toClaim.isEmpty()) {
            return slots;
        }
        try {
            var claims = toClaim.stream()
                    .map(flight -> new RedisTier.Claim(flight.text(), flight.misfit()))
                    .toList();
            List<Found> found = tiers.redis().claim(claims, tiers.gate().lease());
            for (int i = 0; i < toClaim.size(); i++) {
                if (found.get(i) instanceof Found.Won lease) {
                    slots.add(new Turn.Slot<>(toClaim.get(i), lease));
                } else if (!settle(toClaim.get(i), found.get(i), onlyFresh)) {
                    toClaim.get(i).dueIn(0);
                }
            }
        } catch (RedisUnavailableException e) {
            toClaim.forEach(flight -> slots.add(new Turn.Slot<>(flight, null)));
        }
        return slots;
    }

    // Or an outage that began now would bring back what was deleted.
    private void forgetIfGone(Flight<K, V> flight, Found found) {
        LocalEntry<V> entry = found instanceof Found.Stored ? null : local.peek(flight.key());
        if (entry != null && local.standing(entry) == LocalTier.Standing.RECHECK) {
            local.forget(flight.key(), entry);
        }
    }

    /** Returns false if the key has to be loaded. */
    private boolean settle(Flight<K, V> flight, Found found, boolean onlyFresh) {
        long leaseLeft = 0;
        if (found instanceof Found.Stored stored) {
            if (land(flight, stored, onlyFresh)) {
                return true;
            }
            leaseLeft = stored.leaseLeftNanos();
        } else if (found instanceof Found.Busy busy) {
            leaseLeft = busy.leaseLeftNanos();
        } else if (found instanceof Found.Foreign) {
            reportUndecodable("it has no header of a known version");
        }
        if (leaseLeft > 0) {
            flight.dueIn(Math.min(leaseLeft, POLLS.delay(flight.countLook()).toNanos()));
        }
        return leaseLeft > 0;
    }

    private boolean land(Flight<K, V> flight, Found.Stored stored, boolean onlyFresh) {
        if (onlyFresh && stored.freshUntil() - System.nanoTime() <= 0) {
            return false;
        }
        ValueCoder.Decoded<V> value;
        try {
            value = tiers.values().decode(flight.key(), stored.payload());
        } catch (IOException | RuntimeException e) {
            reportUndecodable(e.toString());
            flight.setMisfit(stored.stamp());
            return false;
        }
        long fresh = stored.freshUntil() - System.nanoTime();
        if (fresh + MILLISECONDS.toNanos(value.staleMillis()) <= 0) {
            return false;
        }
        if (!onlyFresh) {
            tiers.counters().redisHits.increment();
        }
        local.land(flight, local.entry(flight, true, value.content(), fresh, value.staleMillis()));
        return true;
    }

    private void reportUndecodable(String why) {
        tiers.counters().undecodable.increment();
        Level level = warned.compareAndSet(false, true) ? Level.WARNING : Level.DEBUG;
        LOG.log(level, () -> "The cache " + tiers.name() + " loads an entry again that it cannot decode: " + why);
    }
}
