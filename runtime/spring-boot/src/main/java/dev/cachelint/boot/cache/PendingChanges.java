package dev.cachelint.boot.cache;

import dev.cachelint.guard.LookAsideCache;
import dev.cachelint.guard.tiers.Reservation;
import dev.cachelint.guard.value.Lifetimes;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.Ttl;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** What one transaction has done to one cache. The transaction sees it at once, and others after the commit. */
final class PendingChanges {
    // A batch job's one transaction must not keep all that it has read.
    private static final int MOST_READS = 10_000;

    private static final Ttl LATE_TTL = Ttl.atMost(Duration.ofMinutes(1));

    private record Read(Reservation<ByteBuffer, Object> reservation, ValueCoder.Encoded<Object> value, long at) {}

    private final Guard guard;
    private final long startedAt;
    private final Set<ByteBuffer> clearedPatterns = new LinkedHashSet<>();
    private final Set<ByteBuffer> evicted = new LinkedHashSet<>();
    private final Map<ByteBuffer, ValueCoder.Encoded<Object>> puts = new LinkedHashMap<>();
    private final Map<ByteBuffer, Read> reads = new HashMap<>();

    PendingChanges(Guard guard, long startedAt) {
        this.guard = guard;
        this.startedAt = startedAt;
    }

    /** Returns what this transaction has put or loaded under a key. */
    @Nullable
    Object valueOf(ByteBuffer key) {
        ValueCoder.Encoded<Object> put = puts.get(key);
        if (put != null) {
            return put.content().take();
        }
        Read read = reads.get(key);
        if (read != null && guard.cache().mayHaveChangedSince(key, read.at())) {
            forgetRead(key);
            return null;
        }
        return read == null ? null : read.value().content().take();
    }

    /** Returns whether what others see under a key is wrong for this transaction. */
    boolean hides(ByteBuffer key) {
        return !clearedPatterns.isEmpty() || evicted.contains(key);
    }

    /** Takes over a reservation, to store its value after the commit. */
    void fill(ByteBuffer key, Reservation<ByteBuffer, Object> reservation, ValueCoder.Encoded<Object> value) {
        forgetRead(key);
        if (TransactionSynchronizationManager.isCurrentTransactionReadOnly() && !hides(key) && !puts.containsKey(key)) {
            // It has read nothing uncommitted, so only the age of its snapshot matters.
            try (reservation) {
                reservation.fillIfUnchanged(value, startedAt, guard.cache().catchUp());
            }
        }
        if (reads.size() >= MOST_READS || puts.containsKey(key)) {
            reservation.close();
            return;
        }
        reservation.awaitCommit();
        reads.put(key, new Read(reservation, value, System.nanoTime()));
    }

    void put(ByteBuffer key, ValueCoder.Encoded<Object> value) {
        forgetRead(key);
        evicted.remove(key);
        puts.put(key, value);
    }

    void evict(ByteBuffer key) {
        forgetRead(key);
        puts.remove(key);
        evicted.add(key);
    }

    void clear(ByteBuffer pattern) {
        doubt();
        clearedPatterns.add(pattern);
    }

    /** Gives up the values, since a part of the transaction may not have happened. Evicting is right either way. */
    void doubt() {
        discard();
        evicted.addAll(puts.keySet());
        puts.clear();
    }

    void commit() {
        try {
            LookAsideCache<Object> cache = guard.cache();
            boolean logWasRead = !(reads.isEmpty() && puts.isEmpty()) && cache.catchUp();
            // Another change of the key may have committed after this one, and been the first to reach the cache.
            List<ByteBuffer> raced = puts.keySet().stream()
                    .filter(key -> cache.mayHaveChangedSince(key, startedAt))
                    .toList();
            raced.forEach(this::evict);
            reads.forEach((key, read) -> {
                if (!hides(key)) {
                    read.reservation().fillIfUnchanged(briefIfLate(read), startedAt, logWasRead);
                }
            });
            clearedPatterns.forEach(guard::clear);
            guard.evict(new ArrayList<>(evicted));
            puts.forEach(guard::put);
        } finally {
            discard();
        }
    }

    void discard() {
        reads.values().forEach(read -> read.reservation().close());
        reads.clear();
    }

    // A program without the guard may have evicted the key since the load. That leaves no trace, as the key was absent.
    private ValueCoder.Encoded<Object> briefIfLate(Read read) {
        ValueCoder.Encoded<Object> value = read.value();
        if (System.nanoTime() - read.at() <= guard.recheck().toNanos()) {
            return value;
        }
        var life = new Lifetimes.Draw(Math.min(value.life().fresh(), LATE_TTL.nextMillis()), 0);
        return new ValueCoder.Encoded<>(value.content(), value.payload(), life);
    }

    private void forgetRead(ByteBuffer key) {
        Read read = reads.remove(key);
        if (read != null) {
            read.reservation().close();
        }
    }
}
