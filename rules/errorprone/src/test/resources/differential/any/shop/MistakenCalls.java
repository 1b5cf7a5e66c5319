package shop;

import org.springframework.data.redis.core.StringRedisTemplate;

public class MistakenCalls {
    private final StringRedisTemplate strings;

    public MistakenCalls(Shop shop) {
        strings = shop.strings;
    }

    public Object mistaken() {
        strings.opsForValue().set("captcha:1", "1234", 60);
        return strings.hasKey("captcha:1");
    }
}
