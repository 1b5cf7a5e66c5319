package dev.cachelint.audit;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/** One paced pass over the keys of a server or a cluster. */
public final class Audit {
    private static final int MAX_BATCH = 1000;
    private static final long NO_TTL = -1;

    /**
     * What to read, and what counts as a cliff.
     *
     * @param pattern a glob, as SCAN takes it
     * @param depth the most parts of a key that make its prefix
     * @param minKeys the size of the smallest cliff
     */
    public record Options(String pattern, int keysPerSecond, int depth, int minKeys) {}

    private final Dialer dialer;
    private final Options options;
    private final KeyCensus census;
    private final LongConsumer progress;
    private final Instant began = Instant.now();
    private final long beganNanos = System.nanoTime();
    private long refused;
    private String firstRefusal = "";

    /** The listener hears how many keys were read so far. */
    public Audit(Dialer dialer, Options options, LongConsumer progress) {
        this.dialer = dialer;
        this.options = options;
        this.census = new KeyCensus(options.depth());
        this.progress = progress;
    }

    public AuditReport run() {
        List<RedisAddress> primaries;
        try (AuditConnection first = AuditConnection.connect(dialer, dialer.given())) {
            primaries = first.primaries();
        }
        for (RedisAddress primary : primaries) {
            try (AuditConnection node = AuditConnection.connect(dialer, primary)) {
                read(node);
            }
        }
        long took = millisSinceOrigin(System.nanoTime()) / 1000;
        return new AuditReport(
                dialer.given().toString(),
                primaries.size(),
                Instant.ofEpochSecond(began.getEpochSecond()).atZone(ZoneId.systemDefault()),
                census.summarise(new CliffFinder(options.minKeys(), took + 1)),
                refused == 0 ? Optional.empty() : Optional.of(new AuditReport.Gap(refused, firstRefusal)));
    }

    private void read(AuditConnection node) {
        int batch = Math.max(1, Math.min(MAX_BATCH, options.keysPerSecond() / 10));
        String cursor = "0";
        while (true) {
            long start = System.nanoTime();
            AuditConnection.Page page = node.scan(cursor, options.pattern(), batch);
            count(node, page.keys());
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

    private void count(AuditConnection node, List<byte[]> keys) {
        long sent = System.nanoTime();
        List<Object> replies = node.remainingMillis(keys);
        long now = millisSinceOrigin(sent + (System.nanoTime() - sent) / 2);
        for (int i = 0; i < keys.size(); i++) {
            if (!(replies.get(i) instanceof Long remaining)) {
                if (refused++ == 0) {
                    firstRefusal = AuditWording.printable(String.valueOf(((Exception) replies.get(i)).getMessage()));
                }
            } else if (remaining == NO_TTL) {
                census.addPermanent(keys.get(i));
            } else if (remaining >= 0) {
                census.add(keys.get(i), now + Math.min(remaining, ExpiryTimeline.MAX_MILLIS));
            }
        }
    }

    /** The origin is the whole second in which the audit began, so that its seconds are those of the clock. */
    private long millisSinceOrigin(long nanos) {
        return began.toEpochMilli() % 1000 + TimeUnit.NANOSECONDS.toMillis(nanos - beganNanos);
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
