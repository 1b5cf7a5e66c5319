package shop;

import org.springframework.data.redis.core.StringRedisTemplate;

public class MistakenCalls {
    private final StringRedisTemplate strings;
    private final Rows rows = id -> "1234";

    public MistakenCalls(Shop shop) {
        strings = shop.strings;
    }

    public Object mistaken() {
        strings.opsForValue().set("captcha:1", "1234", 60);
        return strings.hasKey("captcha:1");
    }

    public Object mistakenOnABoundKey() {
        strings.boundValueOps("captcha:2").set("1234", 60);
        return strings.hasKey("captcha:2");
    }

    public Object misplacedInACache() {
        return barcode(1);
    }

    private String barcode(long id) {
        String row = strings.opsForValue().get("barcode:" + id);
        if (row == null) {
            row = rows.selectById(id);
            strings.opsForValue().set("barcode:" + id, row, 60);
        }
        return row;
    }
}
