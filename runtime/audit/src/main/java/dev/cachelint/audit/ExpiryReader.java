package dev.cachelint.audit;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import redis.clients.jedis.Protocol.Command;

/** Asks when the database will next hear of each key, and tells the census. */
final class ExpiryReader {
    private static final long NO_TTL = -1;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Expiring(byte[] key, long millis) {}

    private static final class Refusals {
        private long keys;
        private String firstReason = "";

        void add(long more, String reason) {
            firstReason = keys == 0 ? reason : firstReason;
            keys += more;
        }

        Optional<AuditReport.Gap> gap() {
            return keys == 0 ? Optional.empty() : Optional.of(new AuditReport.Gap(keys, firstReason));
        }
    }

    private final KeyCensus census;
    private final AuditClock clock;
    private final int depth;
    private final Refusals refusedTtls = new Refusals();
    private final Refusals refusedHeaders = new Refusals();
    private long guardEntries;

    ExpiryReader(KeyCensus census, AuditClock clock, int depth) {
        this.census = census;
        this.clock = clock;
        this.depth = depth;
    }

    void count(AuditConnection server, List<byte[]> keys) {
        AuditClock.Timed<List<Object>> ttls = clock.time(() -> server.remainingMillis(keys));
        List<Expiring> perhapsGuarded = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            byte[] key = keys.get(i);
            Object reply = ttls.reply().get(i);
            if (!(reply instanceof Long remaining)) {
                refusedTtls.add(1, AuditConnection.reason(reply));
            } else if (remaining == NO_TTL) {
                census.addPermanent(KeyPrefix.of(key, depth));
            } else if (remaining >= 0) {
                Expiring expiring = new Expiring(key, ttls.millis() + Math.min(remaining, ExpiryTimeline.MAX_MILLIS));
                if (GuardEntry.mayHaveKey(key)) {
                    perhapsGuarded.add(expiring);
                } else {
                    countAtExpiry(expiring);
                }
            }
        }
        if (!perhapsGuarded.isEmpty()) {
            countAtRefresh(server, perhapsGuarded);
        }
    }

    private void countAtExpiry(Expiring expiring) {
        census.add(KeyPrefix.of(expiring.key, depth), expiring.millis);
    }

    private void countAtRefresh(AuditConnection server, List<Expiring> keys) {
        // The guard writes the server's time, which may differ from this machine's.
        AuditClock.Timed<Object> time = clock.time(() -> server.call(Command.TIME));
        if (!(time.reply() instanceof List<?> parts)) {
            refusedHeaders.add(keys.size(), AuditConnection.reason(time.reply()));
            keys.forEach(this::countAtExpiry);
            return;
        }
        long serverMillis = Long.parseLong(AuditConnection.text(parts.get(0))) * 1000
                + Long.parseLong(AuditConnection.text(parts.get(1))) / 1000;
        List<Object> headers =
                server.firstBytes(keys.stream().map(Expiring::key).toList(), GuardEntry.HEADER_BYTES);
        for (int i = 0; i < keys.size(); i++) {
            Expiring expiring = keys.get(i);
            OptionalLong freshUntil = freshUntil(headers.get(i));
            if (freshUntil.isEmpty()) {
                countAtExpiry(expiring);
                continue;
            }
            guardEntries++;
            long freshFor = freshUntil.getAsLong() - serverMillis;
            if (freshFor > 0) {
                census.add(KeyPrefix.of(expiring.key, depth), Math.min(expiring.millis, time.millis() + freshFor));
            } else {
                census.addStale(KeyPrefix.of(expiring.key, depth));
            }
        }
    }

    private OptionalLong freshUntil(Object reply) {
        if (reply instanceof byte[] header) {
            return GuardEntry.freshUntil(header);
        }
        String reason = AuditConnection.reason(reply);
        if (!reason.startsWith("WRONGTYPE")) {
            refusedHeaders.add(1, reason);
        }
        return OptionalLong.empty();
    }

    /** The keys that are in no count. */
    Optional<AuditReport.Gap> gap() {
        return refusedTtls.gap();
    }

    AuditReport.GuardEntries guardEntries() {
        return new AuditReport.GuardEntries(guardEntries, refusedHeaders.gap());
    }
}
