package training;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;

/** Faulty on purpose, and varied in its syntax, so that checking it loads most of the tool. */
@SuppressWarnings("unused")
class Catalog<T extends Comparable<? super T>> {
    private static final long HOUR = 60 * 60L;

    enum Shelf {
        TOP,
        BOTTOM
    }

    private final Random random = new Random(42);
    private final Cache<String, int[]> local =
            Caffeine.newBuilder().expireAfterWrite(Duration.ofMinutes(5)).build();
    private final StringRedisTemplate redis;

    @Value("${catalog.ttl}")
    private long ttl;

    Catalog(StringRedisTemplate redis) {
        super();
        this.redis = redis;
    }

    String find(long id, Function<Long, String> load) {
        String key = String.format("product:%d", id);
        String value = redis.opsForValue().get(key);
        if (value == null || !(value instanceof String)) {
            value = load.apply(id);
            put(key, value, value.length() > 100 ? HOUR : ttl);
        }
        return value.isEmpty() ? null : (String) value;
    }

    private void put(String key, String value, long seconds) {
        redis.opsForValue().set(key, value, seconds, TimeUnit.SECONDS);
    }

    String[] label(Shelf shelf, List<String>[] rows) {
        int count = 0;
        do {
            switch (shelf) {
                case TOP:
                    continue;
                default:
                    break;
            }
        } while (++count < rows.length);
        return new String[] {rows[0].get(0)};
    }

    void warm(Jedis jedis, List<String> names) throws InterruptedException {
        for (String name : names) {
            jedis.set("name:" + name, name);
            jedis.expire("name:" + name, 600 + System.currentTimeMillis() % 60);
        }
        for (int i = 0; i < 3; i++) {
            while (jedis.setnx("lock:" + i, "1") == 0) {
                Thread.sleep(50);
            }
            try {
                names.stream().map(String::trim).forEach(name -> jedis.setex(name, 60 + random.nextInt(3), "" + 'x'));
            } catch (RuntimeException e) {
                throw new IllegalStateException(Catalog.class.getName(), e);
            } finally {
                jedis.del("lock:" + i);
            }
        }
    }
}
