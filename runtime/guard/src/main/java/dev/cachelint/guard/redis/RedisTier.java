package dev.cachelint.guard.redis;

import static dev.cachelint.guard.redis.RedisLink.arguments;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.value.ValueCoder;
import dev.cachelint.runtime.LuaScript;
import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.ScriptReply;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One version's entries in Redis: reads them, hands out leases, and stores what a lease's holder has loaded. */
public final class RedisTier {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());
    private static final byte[] NOTHING = {};
    private static final byte[] ANY_ENTRY = {'*'};
    // How long after its lease a load can still be stored.
    private static final Duration FENCE_GRACE = Duration.ofMinutes(1);

    /** A key's text, and the stamp of an entry under it that is to be replaced although it is fresh. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Claim(byte[] text, byte @Nullable [] disregarded) {}

    public record Write(Found.Won lease, ValueCoder.Encoded<?> value, boolean isPut) {}

    private final String cache;
    private final byte[] prefix;
    private final RedisLink link;
    private final RedisPort port;
    private final boolean directReads;
    private final @Nullable PlainKeys plain;
    private final AtomicBoolean refusing = new AtomicBoolean();
    private volatile String epoch = "";
    private volatile long serverClockOffset = System.currentTimeMillis() - NANOSECONDS.toMillis(System.nanoTime());

    public RedisTier(String cache, RedisLink link, RedisPort port, boolean directReads, @Nullable PlainKeys plain) {
        this.plain = plain;
        this.cache = cache;
        this.link = link;
        this.port = port;
        this.directReads = directReads;
        prefix = (cache + ":").getBytes(UTF_8);
    }

    /** Returns the entries of another version, to delete from. */
    public RedisTier sibling(String name) {
        return new RedisTier(name, link, port, directReads, null);
    }

    /** Voids every entry of another epoch. An empty epoch voids none. */
    public void setEpoch(String epoch) {
        this.epoch = epoch;
    }

    /**
     * Takes the server's time, so that this machine's clock need not be right. Counting from before the question was
     * sent errs towards entries that end early.
     */
    public void setServerTime(long millis, long askedAt) {
        serverClockOffset = millis - NANOSECONDS.toMillis(askedAt);
    }

    /** Reads entries, fresh or stale, in one round trip. */
    public List<Found> read(List<byte[]> texts) throws RedisUnavailableException {
        List<Found> found = new ArrayList<>(texts.size());
        String current = epoch;
        for (byte[] entry : entries(texts, current)) {
            if (entry != null && !EntryFormat.hasHeader(entry)) {
                found.add(new Found.Foreign());
            } else {
                found.add(entry != null && EntryFormat.isOfEpoch(entry, current) ? parse(entry) : new Found.Nothing());
            }
        }
        return found;
    }

    /** Checks again for a fresh entry under each key, and in the same atomic step takes the lease if there is none. */
    public List<Found> claim(List<Claim> claims, long leaseNanos) throws RedisUnavailableException {
        String current = epoch;
        long lease = NANOSECONDS.toMillis(leaseNanos);
        List<List<byte[]>> keys = keys(claims.stream().map(Claim::text).toList());
        List<List<byte[]>> arguments = claims.stream()
                .map(claim -> arguments(
                        nonce(),
                        lease,
                        lease + FENCE_GRACE.toMillis(),
                        current,
                        requireNonNullElse(claim.disregarded(), NOTHING)))
                .toList();
        long sentAt = System.nanoTime();
        List<ScriptReply> replies = write(EntryFormat.CLAIM, keys, arguments);
        List<Found> found = new ArrayList<>(keys.size());
        for (ScriptReply reply : replies) {
            found.add(
                    switch (reply.text(0)) {
                        case "won" -> new Found.Won(keys.get(found.size()), reply.text(1), reply.text(2), current);
                        case "busy" -> new Found.Busy(MILLISECONDS.toNanos(reply.integer(1)));
                        default ->
                            stored(requireNonNull(reply.bytes(2)), sentAt + MILLISECONDS.toNanos(reply.integer(1)), 0);
                    });
        }
        return found;
    }

    /** Replaces whatever is under a key, so that no load that is under way can store its result. */
    public void put(byte[] text, ValueCoder.Encoded<?> value, long leaseNanos) throws RedisUnavailableException {
        // In two steps, so that a write which arrives late cannot undo an invalidation that came after it.
        var lease = (Found.Won)
                claim(List.of(new Claim(text, ANY_ENTRY)), leaseNanos).get(0);
        store(List.of(new Write(lease, value, true)));
    }

    /** Returns false for each value whose fence is gone: the key was invalidated, or another load was stored first. */
    public List<Boolean> store(List<Write> writes) throws RedisUnavailableException {
        List<List<byte[]>> keys =
                writes.stream().map(write -> write.lease().keys()).toList();
        List<ScriptReply> replies = write(
                EntryFormat.STORE, keys, writes.stream().map(RedisTier::storing).toList());
        if (refusing.compareAndSet(true, false)) {
            LOG.log(Level.INFO, "Redis takes the writes of the cache " + cache + " again");
        }
        return replies.stream().map(reply -> reply.integer(0) == 1).toList();
    }

    /** Lets others load these keys after a delay. The fences stay. */
    public void release(List<Found.Won> leases, Duration delay) {
        if (leases.isEmpty()) {
            return;
        }
        try {
            link.evalEach(
                    EntryFormat.RELEASE,
                    leases.stream().map(Found.Won::keys).toList(),
                    leases.stream()
                            .map(won -> arguments(won.leasedUntil(), won.fence(), delay.toMillis()))
                            .toList());
        } catch (RedisUnavailableException e) {
            LOG.log(Level.DEBUG, "A lease of the cache " + cache + " is left to lapse", e);
        }
    }

    public void delete(List<byte[]> texts) throws RedisUnavailableException {
        link.evalEach(EntryFormat.DELETE, keys(texts), Collections.nCopies(texts.size(), List.of()));
    }

    /** Deletes those of these plain keys that the epoch has voided, for programs that know of no epoch. */
    public void deleteVoid(List<byte[]> texts) throws RedisUnavailableException {
        link.evalEach(EntryFormat.DELETE_VOID, keys(texts), Collections.nCopies(texts.size(), arguments(epoch)));
    }

    /** Deletes a few keys apart, so that a dead shard holds up no other, and returns which are gone. */
    public List<Boolean> tryDeleteEach(List<byte[]> texts) {
        return link.tryEach(EntryFormat.DELETE, keys(texts));
    }

    private List<ScriptReply> write(LuaScript script, List<List<byte[]>> keys, List<List<byte[]>> arguments)
            throws RedisUnavailableException {
        try {
            return link.evalEach(script, keys, arguments);
        } catch (RedisUnavailableException e) {
            if (e.isRefusal() && refusing.compareAndSet(false, true)) {
                LOG.log(Level.WARNING, "Redis refuses the writes of the cache " + cache + ": " + e.getMessage());
            }
            throw e;
        }
    }

    private Found parse(byte[] entry) {
        long now = System.nanoTime();
        // Rounded up, like the offset, so that no entry is served past its end.
        long serverTime = NANOSECONDS.toMillis(now) + serverClockOffset + 1;
        long leaseLeft = MILLISECONDS.toNanos(Math.max(0, EntryFormat.leasedUntil(entry) - serverTime));
        if (EntryFormat.kind(entry) == EntryFormat.LEASE) {
            return leaseLeft > 0 ? new Found.Busy(leaseLeft) : new Found.Nothing();
        }
        return stored(entry, now + MILLISECONDS.toNanos(EntryFormat.freshUntil(entry) - serverTime), leaseLeft);
    }

    private static Found stored(byte[] entry, long freshUntil, long leaseLeft) {
        byte[] payload = EntryFormat.kind(entry) == EntryFormat.VALUE ? EntryFormat.payload(entry) : null;
        return new Found.Stored(payload, freshUntil, leaseLeft, EntryFormat.stamp(entry));
    }

    private static List<byte[]> storing(Write write) {
        String epoch = write.lease().epoch();
        String nextFence = epoch.isEmpty() ? EntryFormat.NO_FENCE : epoch + nonce().substring(epoch.length());
        byte[] payload = write.value().payload();
        var life = write.value().life();
        return arguments(
                write.lease().fence(),
                nextFence,
                new byte[] {payload == null ? EntryFormat.MISSING : EntryFormat.VALUE},
                life.fresh(),
                life.fresh() + life.stale(),
                requireNonNullElse(payload, NOTHING),
                write.isPut() ? "put" : "load");
    }

    private List<byte @Nullable []> entries(List<byte[]> texts, String current) throws RedisUnavailableException {
        if (plain == null) {
            List<byte[]> keys = new ArrayList<>(texts.size());
            texts.forEach(text -> keys.add(prefixed(text)));
            return link.get(port, keys, directReads);
        }
        List<List<byte[]>> arguments = new ArrayList<>(texts.size());
        for (int i = 0; i < texts.size(); i++) {
            arguments.add(arguments(current, plain.adoptedTtl().nextMillis()));
        }
        List<byte @Nullable []> entries = new ArrayList<>(texts.size());
        link.evalEach(EntryFormat.READ_PLAIN, keys(texts), arguments).forEach(reply -> entries.add(reply.bytes(0)));
        return entries;
    }

    /** Returns the keys that each entry's scripts take. */
    private List<List<byte[]>> keys(List<byte[]> texts) {
        return texts.stream()
                .map(text -> plain == null
                        ? List.of(prefixed(text))
                        : List.of(prefixed(plain.headerName().apply(text)), text))
                .toList();
    }

    private byte[] prefixed(byte[] text) {
        byte[] key = Arrays.copyOf(prefix, prefix.length + text.length);
        System.arraycopy(text, 0, key, prefix.length, text.length);
        return key;
    }

    /** Returns sixteen random hexadecimal digits. */
    public static String nonce() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
