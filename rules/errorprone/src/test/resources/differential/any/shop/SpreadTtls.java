package shop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;

/** No TTL here can be over an hour or under 48 minutes. */
public class SpreadTtls {
    private static final int ENTRIES = 30;
    private static final long HOURS = 1;
    private static final int SHARED_TTL = 3000 + new Random().nextInt(600);

    private final RedisConnectionFactory connections;
    private final StringRedisTemplate strings;
    private final Jedis jedis;
    private final Rows rows = id -> "row " + id;

    @Value("${shop.minutes}")
    private long minutes;

    interface Rows {
        String selectById(long id);
    }

    public SpreadTtls(Shop shop) {
        connections = shop.connections;
        strings = shop.strings;
        jedis = shop.jedis;
    }

    private List<String> each(LongFunction<String> find) {
        List<String> found = new ArrayList<>();
        for (long id = 0; id < ENTRIES; id++) {
            found.add(find.apply(id));
        }
        return found;
    }

    public Object spreadRepeatedPolicy() {
        return each(id -> product(id) + brand(id));
    }

    private String product(long id) {
        String row = strings.opsForValue().get("product:" + id);
        if (row == null) {
            row = rows.selectById(id);
            strings.opsForValue().set("product:" + id, row, HOURS, TimeUnit.HOURS);
        }
        return row;
    }

    private String brand(long id) {
        String row = strings.opsForValue().get("brand:" + id);
        if (row == null) {
            row = rows.selectById(id);
            strings.opsForValue().set("brand:" + id, row, HOURS, TimeUnit.HOURS);
        }
        return row;
    }

    public Object spreadIntSeconds() {
        return each(id -> price(id));
    }

    private String price(long id) {
        String row = jedis.get("price:" + id);
        if (row == null) {
            row = rows.selectById(id);
            jedis.setex("price:" + id, 3600, row);
        }
        return row;
    }

    public Object spreadConfigured() throws ReflectiveOperationException {
        configure(60);
        return each(id -> maker(id));
    }

    public Object sameConfiguredForEver() throws ReflectiveOperationException {
        configure(-1);
        return each(id -> maker(id));
    }

    private void configure(long value) throws ReflectiveOperationException {
        SpreadTtls.class.getDeclaredField("minutes").set(this, value);
    }

    private String maker(long id) {
        String row = strings.opsForValue().get("maker:" + id);
        if (row == null) {
            row = rows.selectById(id);
            store("maker:" + id, row, minutes, TimeUnit.MINUTES);
        }
        return row;
    }

    private void store(String key, String row, long time, TimeUnit unit) {
        if (time == -1) {
            strings.opsForValue().set(key, row);
        } else {
            strings.opsForValue().set(key, row, time, unit);
        }
    }

    public Object spreadNarrowJitter() {
        return each(id -> shelf(id));
    }

    private String shelf(long id) {
        String row = jedis.get("shelf:" + id);
        if (row == null) {
            row = rows.selectById(id);
            jedis.setex("shelf:" + id, 3600 + ThreadLocalRandom.current().nextInt(2), row);
        }
        return row;
    }

    public Object spreadDrawInAField() {
        return each(id -> aisle(id));
    }

    private String aisle(long id) {
        String row = jedis.get("aisle:" + id);
        if (row == null) {
            row = rows.selectById(id);
            jedis.setex("aisle:" + id, SHARED_TTL, row);
        }
        return row;
    }

    public Object spreadDrawAboveALoop() {
        int jitter = ThreadLocalRandom.current().nextInt(600);
        int seconds = 3000 + jitter;
        for (long id = 0; id < ENTRIES; id++) {
            jedis.setex("label:" + id, seconds, rows.selectById(id));
        }
        return jedis.get("label:3");
    }

    public Object spreadSeed() {
        for (long id = 0; id < ENTRIES; id++) {
            jedis.setex("colour:" + id, 3000 + new Random(7).nextInt(600), rows.selectById(id));
        }
        return jedis.get("colour:3");
    }

    public Object spreadClock() {
        for (long id = 0; id < ENTRIES; id++) {
            jedis.setex("size:" + id, 3000 + (int) (System.currentTimeMillis() / 60_000 % 600), rows.selectById(id));
        }
        return jedis.get("size:3");
    }

    public Object spreadSpringCache() {
        RedisCacheManager manager = RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build();
        return each(id -> manager.getCache("products").get(id, () -> rows.selectById(id)));
    }
}
