package dev.cachelint.guard.value;

import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** How long entries are fresh, and how long after that they may be served. */
public final class Lifetimes<K, V> {
    /** One entry's times, in milliseconds. */
    public record Draw(long fresh, long stale) {}

    private final BiFunction<? super K, ? super V, Ttl> ttls;
    private final @Nullable Duration staleFor;
    private final Ttl missing;
    private final LongAccumulator longestMillis = new LongAccumulator(Math::max, 0);

    /** Takes a typical TTL, which stands for the longest until a longer one has been drawn. */
    public Lifetimes(
            Ttl typical, BiFunction<? super K, ? super V, Ttl> ttls, @Nullable Duration staleFor, Ttl missing) {
        this.ttls = ttls;
        this.staleFor = staleFor;
        this.missing = missing;
        longestMillis.accumulate(typical.max().toMillis() + staleMillis(typical));
        longestMillis.accumulate(missing.max().toMillis());
    }

    /** A missing row is never served stale: it may have been inserted since. */
    public Draw draw(K key, @Nullable V value) {
        if (value == null) {
            return new Draw(missing.nextMillis(), 0);
        }
        Ttl ttl = requireNonNull(ttls.apply(key, value), "The TTL function returned null");
        var draw = new Draw(ttl.nextMillis(), staleMillis(ttl));
        longestMillis.accumulate(draw.fresh + draw.stale);
        return draw;
    }

    /** Returns the stale time of a value that was read from Redis, which stores none. */
    public long staleMillis(K key, V value) {
        try {
            return staleMillis(ttls.apply(key, value));
        } catch (RuntimeException noTimeLeft) {
            // A TTL worked out from a deadline in the value cannot be made once that has passed.
            return 0;
        }
    }

    /** Returns how long an entry may stay in Redis, as far as this node knows. */
    public Duration longest() {
        return Duration.ofMillis(longestMillis.get());
    }

    // A TTL with no jitter is a deadline, and is not overrun unless the user says so.
    private long staleMillis(Ttl ttl) {
        if (staleFor != null) {
            return staleFor.toMillis();
        }
        return ttl.min().equals(ttl.max()) ? 0 : ttl.max().toMillis() / 2;
    }
}
