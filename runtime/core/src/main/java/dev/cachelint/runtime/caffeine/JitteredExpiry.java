package dev.cachelint.runtime.caffeine;

import com.github.benmanes.caffeine.cache.Expiry;
import dev.cachelint.runtime.Ttl;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/** Gives each entry of a Caffeine cache (2.9 or 3) its own lifetime. */
public final class JitteredExpiry {
    private JitteredExpiry() {}

    /**
     * Returns an expiry that draws from {@code ttl} whenever an entry is created or replaced. Reads change nothing.
     *
     * <p>Pass it to {@code Caffeine.expireAfter} <em>instead of</em> calling {@code expireAfterWrite}: Caffeine throws
     * if a builder has both, or has {@code expireAfterAccess}.
     */
    public static <K, V> Expiry<K, V> afterWrite(Ttl ttl) {
        return new AfterWrite<>(Objects.requireNonNull(ttl, "ttl"));
    }

    private static final class AfterWrite<K, V> implements Expiry<K, V> {
        private final Ttl ttl;

        AfterWrite(Ttl ttl) {
            this.ttl = ttl;
        }

        @Override
        public long expireAfterCreate(K key, V value, long currentTime) {
            return TimeUnit.MILLISECONDS.toNanos(ttl.nextMillis());
        }

        @Override
        public long expireAfterUpdate(K key, V value, long currentTime, long currentDuration) {
            return expireAfterCreate(key, value, currentTime);
        }

        @Override
        public long expireAfterRead(K key, V value, long currentTime, long currentDuration) {
            return currentDuration;
        }
    }
}
