package shop;

import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.RedisTemplate;

class SeatLocks {
    private final RedisTemplate<String, Object> objects;

    SeatLocks(Shop shop) {
        objects = shop.objects;
    }

    public Boolean lock(long seat) {
        return objects.opsForValue().setIfAbsent("lock:seat:" + seat, "taken", 30, TimeUnit.SECONDS);
    }

    public Boolean unlock(long seat) {
        return objects.delete("lock:seat:" + seat);
    }
}
