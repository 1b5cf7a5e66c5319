package shop;

import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;

/** No TTL here can be over an hour or under 48 minutes. */
public class SpreadTtls {
    private static final long HOURS = 1;
    private static final int SHARED_TTL = 3000 + new Random().nextInt(600);

    private final StringRedisTemplate strings;
    private final Jedis jedis;
    private final Rows rows = id -> "row " + id;

    @Value("${shop.minutes}")
    private long minutes;

    public SpreadTtls(Shop shop) {
        strings = shop.strings;
        jedis = shop.jedis;
    }

    public Object spreadRepeatedPolicy() {
        return Ids.each(id -> product(id) + brand(id));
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
        return Ids.each(id -> price(id));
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
        return Ids.each(id -> maker(id));
    }

    public Object sameConfiguredForEver() throws ReflectiveOperationException {
        configure(-1);
        return Ids.each(id -> maker(id));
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
        return Ids.each(id -> shelf(id));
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
        return Ids.each(id -> aisle(id));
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
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.setex("label:" + id, seconds, rows.selectById(id));
        }
        return jedis.get("label:3");
    }

    public Object spreadSeed() {
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.setex("colour:" + id, 3000 + new Random(7).nextInt(600), rows.selectById(id));
        }
        return jedis.get("colour:3");
    }

    public Object spreadClock() {
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.setex("size:" + id, 3000 + (int) (System.currentTimeMillis() / 60_000 % 600), rows.selectById(id));
        }
        return jedis.get("size:3");
    }

    /** The seed was meant as the bound. */
    public Object boundedSeed() {
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.psetex("shade:" + id, 3_600_000L - new Random(600_000).nextInt(), rows.selectById(id));
        }
        return rows.selectById(3);
    }

    public Object spreadSetSeed() {
        for (long id = 0; id < Ids.COUNT; id++) {
            Random random = new Random();
            random.setSeed(7);
            jedis.setex("shape:" + id, 3000 + random.nextInt(600), rows.selectById(id));
        }
        return jedis.get("shape:3");
    }

    public Object spreadMillis() {
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.psetex("weight:" + id, 3_600_000L, rows.selectById(id));
        }
        return jedis.get("weight:3");
    }

    /** Two fixes, one on top of the other. */
    public Object spreadAfterJoining() {
        for (long id = 0; id < Ids.COUNT; id++) {
            strings.opsForValue().set("origin:" + id, rows.selectById(id));
            strings.expire("origin:" + id, 60, TimeUnit.MINUTES);
        }
        return jedis.get("origin:3");
    }

    public Object spreadHashes() {
        for (long id = 0; id < Ids.COUNT; id++) {
            strings.opsForHash().put("detail:" + id, "row", rows.selectById(id));
            strings.expire("detail:" + id, 60, TimeUnit.MINUTES);
        }
        return jedis.hget("detail:3", "row");
    }

    public Object spreadInWholeMinutes() {
        for (long id = 0; id < Ids.COUNT; id++) {
            storeForMinutes("road:" + id, rows.selectById(id), 60);
        }
        return jedis.get("road:3");
    }

    private void storeForMinutes(String key, String row, int count) {
        strings.opsForValue().set(key, row, count, TimeUnit.MINUTES);
    }

    public Object spreadWholeBatch() {
        Map<String, String> loaded = new TreeMap<>();
        for (long id = 0; id < Ids.COUNT; id++) {
            loaded.put("review:" + id, rows.selectById(id));
        }
        strings.opsForValue().multiSet(loaded);
        loaded.keySet().forEach(key -> strings.expire(key, 60, TimeUnit.MINUTES));
        return jedis.get("review:3");
    }
}
