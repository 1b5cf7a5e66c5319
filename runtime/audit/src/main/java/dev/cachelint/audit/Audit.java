package dev.cachelint.audit;

import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** One paced pass over the keys of a server or a cluster. */
public final class Audit {
    private static final int MAX_BATCH = 1000;

    /**
     * What to read, and what counts as a cliff.
     *
     * @param pattern a glob, as SCAN takes it
     * @param depth the most parts of a key that make its prefix
     */
    public record Options(String pattern, int keysPerSecond, int depth, CliffThreshold threshold) {}

    private final Dialer dialer;
    private final Options options;
    private final LongConsumer progress;
    private final AuditClock clock = new AuditClock();
    private final KeyCensus census = new KeyCensus();
    private final ExpiryReader expiries;

    /** The listener hears how many keys were read so far. */
    public Audit(Dialer dialer, Options options, LongConsumer progress) {
        this.dialer = dialer;
        this.options = options;
        this.progress = progress;
        this.expiries = new ExpiryReader(census, clock, options.depth());
    }

    public AuditReport run() {
        List<RedisAddress> servers;
        try (AuditConnection first = AuditConnection.connect(dialer, dialer.given())) {
            servers = new ServerRole(first).keyHolders();
        }
        for (RedisAddress address : servers) {
            try (AuditConnection server = AuditConnection.connect(dialer, address)) {
                new ServerRole(server).requireCurrentKeys();
                read(server);
                // A replica may have lost its primary meanwhile.
                ServerRole role = new ServerRole(server);
                role.requireCurrentKeys();
                if (servers.equals(List.of(dialer.given()))
                        && census.keys() == 0
                        && expiries.gap().isEmpty()) {
                    role.requireTrulyEmpty();
                }
            }
        }
        return new AuditReport(
                new AuditReport.Scope(dialer.given().toString(), servers.size(), clock.origin()),
                options.threshold(),
                census.summarise(options.threshold(), clock.millis() / 1000 + 1),
                expiries.guardEntries(),
                expiries.gap());
    }

    private void read(AuditConnection server) {
        int batch = Math.max(1, Math.min(MAX_BATCH, options.keysPerSecond() / 10));
        String cursor = "0";
        while (true) {
            long start = System.nanoTime();
            AuditConnection.Page page = server.scan(cursor, options.pattern(), batch);
            expiries.count(server, page.keys());
            progress.accept(census.keys());
            cursor = page.nextCursor();
            if (cursor.equals("0")) {
                return;
            }
            // Keys that the pattern turned away cost the server too. Time lost on a slow batch is not made up.
            long visited = Math.max(batch, page.keys().size());
            pauseUntil(start + TimeUnit.SECONDS.toNanos(visited) / options.keysPerSecond());
        }
    }

    private static void pauseUntil(long nanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos - System.nanoTime());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AuditException("the audit was interrupted");
        }
    }
}
