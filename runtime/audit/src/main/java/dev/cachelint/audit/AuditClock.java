package dev.cachelint.audit;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Counts from the whole second in which the audit began, so that its seconds are those of the wall clock. */
final class AuditClock {
    /** A reply, and the best guess at when the server gave it. */
    record Timed<T>(T reply, long millis) {}

    private final Instant began = Instant.now();
    private final long beganNanos = System.nanoTime();

    ZonedDateTime origin() {
        return Instant.ofEpochSecond(began.getEpochSecond()).atZone(ZoneId.systemDefault());
    }

    long millis() {
        return began.toEpochMilli() % 1000 + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - beganNanos);
    }

    <T> Timed<T> time(Supplier<T> roundTrip) {
        long sent = millis();
        T reply = roundTrip.get();
        return new Timed<>(reply, (sent + millis()) / 2);
    }
}
