package dev.cachelint.guard.local;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.github.benmanes.caffeine.cache.Ticker;
import dev.cachelint.guard.value.Content;
import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * This process's entries, and the one fetch in flight for each key.
 *
 * <p>Only a key's registered flight may write its entry, and dropping the key unregisters the flight. So a fetch that
 * began before an invalidation neither leaves its value behind nor answers a caller that came after it.
 */
public final class LocalTier<K, V> {
    /** What a caller may do with an entry. */
    public enum Standing {
        FRESH,
        /** Fresh, but for a deletion that no log tells of. Ask Redis if it is there. */
        RECHECK,
        /** Serve it, and have it refreshed. */
        STALE,
        /** Past its local TTL. Ask Redis or the loader, and serve it only if neither can answer. */
        UNCONFIRMED,
        UNUSABLE
    }

    private final int maxEntries;
    private final long maxBytes;
    private final Ttl ttl;
    private final long recheckNanos;
    private final Ticker clock;
    private final DropHistory history = new DropHistory();
    private volatile Shelf<K, V> shelf;
    private volatile Era era = new Era();

    public LocalTier(int maxEntries, long maxBytes, Ttl ttl, Duration recheck, Ticker clock) {
        recheckNanos = recheck.toNanos();
        this.maxEntries = maxEntries;
        this.maxBytes = maxBytes;
        this.ttl = ttl;
        this.clock = clock;
        shelf = new Shelf<>(maxEntries, maxBytes, clock);
    }

    public @Nullable LocalEntry<V> get(K key) {
        return shelf.entries.getIfPresent(key);
    }

    /** Reads without making the key look popular. */
    public @Nullable LocalEntry<V> peek(K key) {
        LocalEntry<V> entry = shelf.entries.policy().getIfPresentQuietly(key);
        if (entry != null) {
            entry.ageTo(clock.read());
        }
        return entry;
    }

    public boolean isFresh(LocalEntry<V> entry) {
        return !entry.aged && isTrusted(entry);
    }

    @SuppressWarnings("ReferenceEquality")
    public boolean isTrusted(LocalEntry<V> entry) {
        return entry.era == era;
    }

    public Standing standing(LocalEntry<V> entry) {
        if (isFresh(entry)) {
            return Standing.FRESH;
        }
        boolean trusted = isTrusted(entry);
        if (!trusted && (!entry.mayBeServedStale() || (entry.fromRedis && entry.bornAt - entry.era.soundUntil > 0))) {
            return Standing.UNUSABLE;
        }
        long now = clock.read();
        boolean confirmed = now - entry.confirmedUntil < 0 && (trusted || now - entry.era.endedAt < entry.staleNanos);
        if (confirmed && trusted && now - (entry.usableUntil - entry.staleNanos) < 0) {
            return Standing.RECHECK;
        }
        return confirmed || entry.rescued ? Standing.STALE : Standing.UNCONFIRMED;
    }

    /** Joins the key's flight, or begins one. Must be followed by {@link #leave}. */
    public Flight<K, V> join(K key, byte[] text) {
        return requireNonNull(shelf.flights.compute(
                key, (unused, flight) -> flight != null && flight.board() ? flight : new Flight<>(key, text, era)));
    }

    /** Begins a flight that nobody else can join, and whose value is not kept. */
    public Flight<K, V> flyAlone(K key, byte[] text) {
        return new Flight<>(key, text, era);
    }

    public void leave(Flight<K, V> flight) {
        if (flight.leave()) {
            shelf.flights.remove(flight.key(), flight);
        }
    }

    /** Makes the entry for a flight's value, fresh for so long from now. */
    public LocalEntry<V> entry(
            Flight<K, V> flight, boolean fromRedis, Content<V> content, long freshNanos, long staleMillis) {
        return entry(flight.era, fromRedis, content, freshNanos, staleMillis);
    }

    /** Ends a flight with an entry, which is kept only if the flight is still registered. */
    public void land(Flight<K, V> flight, LocalEntry<V> entry) {
        Shelf<K, V> current = shelf;
        current.flights.computeIfPresent(flight.key(), (key, registered) -> {
            if (!registered.equals(flight)) {
                return registered;
            }
            current.put(key, entry);
            return null;
        });
        flight.end(new Flight.Landed<>(entry));
    }

    /** Ends a flight, and keeps nothing. */
    public void end(Flight<K, V> flight, Flight.Ending<V> how) {
        shelf.flights.remove(flight.key(), flight);
        flight.end(how);
    }

    /** Replaces a key's entry, as {@link #drop} and a landing would. */
    public void replace(K key, Content<V> content, long freshNanos, long staleMillis) {
        history.note(key);
        Shelf<K, V> current = shelf;
        current.flights.compute(key, (unused, flight) -> {
            current.put(key, entry(era, false, content, freshNanos, staleMillis));
            return null;
        });
    }

    public void drop(K key) {
        history.note(key);
        Shelf<K, V> current = shelf;
        current.flights.compute(key, (unused, flight) -> {
            current.entries.invalidate(key);
            return null;
        });
    }

    public void requireRecheck(K key) {
        LocalEntry<V> entry = peek(key);
        if (entry != null) {
            entry.aged = true;
        }
    }

    /** Removes an entry that Redis no longer has, and leaves the key's flight. */
    public void forget(K key, LocalEntry<V> entry) {
        shelf.entries.asMap().remove(key, entry);
    }

    public void dropAll() {
        history.noteAll();
        shelf = new Shelf<>(maxEntries, maxBytes, clock);
    }

    /**
     * Marks every entry as one that may have missed an invalidation, and unregisters every flight.
     *
     * @param soundUntil when Redis was last known not to have gone back in time
     */
    public synchronized void distrustAll(long soundUntil) {
        history.noteAll();
        era.endedAt = clock.read();
        era.soundUntil = soundUntil;
        era = new Era();
        shelf.flights.clear();
    }

    /** Notes an invalidation that is about to be sent, for {@link #mayHaveChangedSince}. */
    public void expectDrop(K key) {
        history.note(key);
    }

    /** Returns false only if this node knows of no invalidation of the key since a {@link System#nanoTime()}. */
    public boolean mayHaveChangedSince(K key, long nanoTime) {
        return history.mayHaveSince(key, nanoTime);
    }

    private LocalEntry<V> entry(Era bornIn, boolean fromRedis, Content<V> content, long freshNanos, long staleMillis) {
        long localNanos = MILLISECONDS.toNanos(ttl.nextMillis());
        return new LocalEntry<>(
                content,
                bornIn,
                fromRedis,
                clock.read(),
                freshNanos,
                MILLISECONDS.toNanos(staleMillis),
                localNanos,
                recheckNanos);
    }
}
