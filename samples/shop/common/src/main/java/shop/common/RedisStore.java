package shop.common;

import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.stereotype.Component;

/** The shop's own wrapper. Caches and deadlines both go through it. */
@Component
public class RedisStore {
    private final StringRedisTemplate template;

    public RedisStore(StringRedisTemplate template) {
        this.template = template;
    }

    public String get(String key) {
        return template.opsForValue().get(key);
    }

    public void put(String key, String value, long seconds) {
        template.opsForValue().set(key, value, seconds, TimeUnit.SECONDS);
    }

    public String take(String key) {
        return template.opsForValue().getAndDelete(key);
    }
}
