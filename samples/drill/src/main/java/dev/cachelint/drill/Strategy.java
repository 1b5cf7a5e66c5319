package dev.cachelint.drill;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import redis.clients.jedis.UnifiedJedis;

/** The three ways to cache a product that the drill compares. */
enum Strategy {
    FIXED("Fixed TTL", "#d1495b"),
    JITTER("Jittered TTL", "#d98e04"),
    GUARDED("Guarded cache", "#00798c");

    final String label;
    final String colour;

    Strategy(String label, String colour) {
        this.label = label;
        this.colour = colour;
    }

    Catalogue open(UnifiedJedis redis, Database database, Timeline timeline) {
        return switch (this) {
            case FIXED -> new CacheAside("fixed:", Ttl.exactly(Duration.ofSeconds(timeline.ttl())), redis, database);
            case JITTER -> new CacheAside("jitter:", timeline.jitteredTtl(), redis, database);
            case GUARDED -> new Guarded(timeline.jitteredTtl(), redis, database);
        };
    }
}
