package shop;

import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;

class TemplateStore {
    private final StringRedisTemplate strings;

    TemplateStore(Shop shop) {
        strings = shop.strings;
    }

    void set(String key, String value) {
        strings.opsForValue().set(key, value);
    }

    void set(String key, String value, long seconds) {
        strings.opsForValue().set(key, value, seconds, TimeUnit.SECONDS);
    }

    void expire(String key, long seconds) {
        strings.expire(key, seconds, TimeUnit.SECONDS);
    }
}
