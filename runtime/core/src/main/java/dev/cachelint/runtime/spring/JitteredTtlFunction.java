package dev.cachelint.runtime.spring;

import dev.cachelint.runtime.Ttl;
import java.util.Objects;
import org.springframework.data.redis.cache.RedisCacheWriter.TtlFunction;

/** Gives each entry of a Spring {@code RedisCache} its own lifetime, on Spring Data Redis 3.2 and later. */
public final class JitteredTtlFunction {
    private JitteredTtlFunction() {}

    /** Returns a function for {@code RedisCacheConfiguration.entryTtl} that draws from {@code ttl} for each entry. */
    public static TtlFunction of(Ttl ttl) {
        Objects.requireNonNull(ttl, "ttl");
        return (key, value) -> ttl.next();
    }
}
