package dev.cachelint.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.ScriptReply;
import java.io.IOException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The shared tier: reads entries, hands out leases, and stores what a lease's holder has loaded. */
final class RedisTier<V> {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final byte[] NOTHING = {};
    // How long after its lease a load can still be stored.
    private static final Duration FENCE_GRACE = Duration.ofMinutes(1);

    sealed interface Claim<V> {}

    /** Someone else has loaded the key meanwhile. */
    record Fresh<V>(Row<V> row) implements Claim<V> {}

    /** Someone else holds the lease, for so long at most. */
    record Busy<V>(Duration leaseLeft) implements Claim<V> {}

    record Won<V>(String leasedUntil, String fence) implements Claim<V> {}

    private final String cache;
    private final byte[] prefix;
    private final RedisLink link;
    private final Codec<V> codec;
    private final Lifetimes lifetimes;
    private final Duration lease;
    private final Counters counters;
    private final AtomicBoolean warned = new AtomicBoolean();

    RedisTier(Settings<?, V> settings, RedisLink link, Counters counters) {
        cache = settings.name();
        prefix = (cache + ":").getBytes(UTF_8);
        codec = settings.codec();
        lifetimes = settings.lifetimes();
        lease = settings.lease();
        this.link = link;
        this.counters = counters;
    }

    /** One key's entry, for one thread. */
    final class Entry {
        private final byte[] key;
        private byte[] undecodable = NOTHING;

        private Entry(byte[] key) {
            this.key = key;
        }

        /** Returns the row, fresh or stale, in one {@code GET}. */
        @Nullable
        Row<V> read() {
            byte[] entry;
            try {
                entry = link.get(key);
            } catch (RedisUnavailableException e) {
                // The claim that follows tells an outage from a key of another type, which it overwrites.
                return null;
            }
            if (entry == null) {
                return null;
            }
            if (!EntryFormat.hasHeader(entry)) {
                reportUndecodable("it has no header of a known version");
                return null;
            }
            Row<V> row = decode(entry, EntryFormat.freshUntil(entry) - link.serverTime());
            return row != null && row.usableMillis() > 0 ? row : null;
        }

        /** Checks again for a fresh row, and in the same atomic step takes the lease if there is none. */
        Claim<V> claim() throws RedisUnavailableException {
            long nonce = ThreadLocalRandom.current().nextLong();
            long keyMillis = lease.plus(FENCE_GRACE).toMillis();
            ScriptReply reply = link.eval(EntryFormat.CLAIM, key, nonce, lease.toMillis(), keyMillis, undecodable);
            return switch (reply.text(0)) {
                case "won" -> new Won<>(reply.text(1), reply.text(2));
                case "busy" -> new Busy<>(Duration.ofMillis(reply.integer(1)));
                default -> {
                    Row<V> row = decode(requireNonNull(reply.bytes(2)), reply.integer(1));
                    // The next claim disregards what could not be decoded.
                    yield row == null ? new Busy<>(Duration.ZERO) : new Fresh<>(row);
                }
            };
        }

        /** Returns false if the fence is gone: the key was invalidated, or another load was stored first. */
        boolean store(Won<V> claim, Row<V> row) throws RedisUnavailableException {
            V value = row.value();
            byte[] kind = {value == null ? EntryFormat.MISSING : EntryFormat.VALUE};
            byte[] payload = value == null ? NOTHING : encode(value);
            ScriptReply stored = link.eval(
                    EntryFormat.STORE, key, claim.fence(), kind, row.freshMillis(), row.usableMillis(), payload);
            return stored.integer(0) == 1;
        }

        void release(Won<V> claim) {
            try {
                link.eval(EntryFormat.RELEASE, key, claim.leasedUntil(), claim.fence());
            } catch (RedisUnavailableException e) {
                LOG.log(Level.DEBUG, "A lease of the cache " + cache + " is left to lapse", e);
            }
        }

        void delete() throws RedisUnavailableException {
            link.eval(EntryFormat.DELETE, key);
        }

        private @Nullable Row<V> decode(byte[] entry, long freshMillis) {
            if (EntryFormat.kind(entry) != EntryFormat.VALUE) {
                return EntryFormat.kind(entry) == EntryFormat.MISSING ? lifetimes.remaining(null, freshMillis) : null;
            }
            try {
                V value = codec.decode(EntryFormat.payload(entry));
                if (value != null) {
                    return lifetimes.remaining(value, freshMillis);
                }
                reportUndecodable("the codec returned null");
            } catch (IOException | RuntimeException e) {
                reportUndecodable(e.toString());
            }
            undecodable = EntryFormat.stamp(entry);
            return null;
        }
    }

    Entry entry(byte[] keyText) {
        byte[] key = Arrays.copyOf(prefix, prefix.length + keyText.length);
        System.arraycopy(keyText, 0, key, prefix.length, keyText.length);
        return new Entry(key);
    }

    private byte[] encode(V value) {
        try {
            return requireNonNull(codec.encode(value), "The codec returned null");
        } catch (IOException | RuntimeException e) {
            throw new LoadFailedException(
                    "The cache " + cache + " cannot encode a "
                            + value.getClass().getName(),
                    e);
        }
    }

    private void reportUndecodable(String why) {
        counters.undecodable.increment();
        Level level = warned.compareAndSet(false, true) ? Level.WARNING : Level.DEBUG;
        LOG.log(level, () -> "The cache " + cache + " loads an entry again that it cannot decode: " + why);
    }
}
