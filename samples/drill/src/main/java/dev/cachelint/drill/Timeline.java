package dev.cachelint.drill;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;

/** When things happen, in seconds from the start. All keys are cached just before it. */
record Timeline(int seconds) {
    /** The TTL, and so the second at which fixed TTLs all run out. */
    int ttl() {
        return seconds * 5 / 12;
    }

    int redisKilled() {
        return seconds * 2 / 3;
    }

    int redisBack() {
        return seconds * 19 / 24;
    }

    Ttl jitteredTtl() {
        return Ttl.atMost(Duration.ofSeconds(ttl()));
    }

    /** The second in which jittered TTLs begin to run out. */
    int firstExpiry() {
        return (int) jitteredTtl().min().toSeconds();
    }
}
