package shop.store;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import lombok.NonNull;
import lombok.RequiredArgsConstructor;
import org.springframework.data.redis.core.StringRedisTemplate;

/** Its callers choose the keys and the TTLs, so the findings are theirs. */
@RequiredArgsConstructor
public class RedisUtil {
    private final StringRedisTemplate redis;

    public String get(String key) {
        return redis.opsForValue().get(key);
    }

    public void set(@NonNull String key, String value) {
        redis.opsForValue().set(key, value);
    }

    public void set(@NonNull String key, String value, long seconds) {
        redis.opsForValue().set(key, value, seconds, TimeUnit.SECONDS);
    }

    public void remember(String key, String value, Duration ttl) {
        redis.opsForValue().set(key, value, ttl);
    }

    /** Keeps an entry for up to a fifth less than asked. */
    public void setSpread(String key, String value, long seconds) {
        set(key, value, seconds - ThreadLocalRandom.current().nextLong(seconds / 5));
    }

    public void expire(String key, long seconds) {
        redis.expire(key, Duration.ofSeconds(seconds));
    }
}
