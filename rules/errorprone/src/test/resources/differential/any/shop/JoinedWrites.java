package shop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.BoundHashOperations;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.Pipeline;

public class JoinedWrites {
    private final StringRedisTemplate strings;
    private final RedisTemplate<String, Object> objects;
    private final Jedis jedis;

    public JoinedWrites(Shop shop) {
        strings = shop.strings;
        objects = shop.objects;
        jedis = shop.jedis;
    }

    public Object joinedSet() {
        strings.opsForValue().set("session:1", "ann");
        strings.expire("session:1", 30, TimeUnit.MINUTES);
        jedis.set("session:2", "bob");
        jedis.expire("session:2", 1800);
        return strings.opsForValue().get("session:2");
    }

    public Object joinedCounter() {
        return Arrays.asList(serial("a"), serial("a"), serial("b"));
    }

    private Long serial(String day) {
        Long number = strings.opsForValue().increment("serial:" + day, 5);
        strings.expire("serial:" + day, 1, TimeUnit.DAYS);
        return number;
    }

    /** Later requests must not start the window again. */
    public Object joinedWindow() {
        jedis.setex("rate:old", 100, "1");
        return Arrays.asList(admit("new"), admit("new"), admit("new"), admit("old"));
    }

    private boolean admit(String user) {
        Long count = strings.opsForValue().increment("rate:" + user, 1);
        if (count != null && count == 1) {
            strings.expire("rate:" + user, 1, TimeUnit.HOURS);
        }
        return count <= 2;
    }

    public Object joinedInAnAssignment() {
        long count = 0;
        if ((count = strings.opsForValue().increment("rate:ann", 1)) == 1) {
            strings.expire("rate:ann", 1, TimeUnit.HOURS);
        }
        return count;
    }

    public Object joinedInWrappers() {
        List<Object> results = new ArrayList<>();
        for (long time : new long[] {600, 0, -1}) {
            results.add(hashSet("cart:" + time, "tea", 3, time));
            results.add(addAll("tags:" + time, time, "red", 7L, "red"));
            results.add(push("trail:" + time, "home", time));
            results.add(push("trail:" + time, Arrays.asList("one", "element"), time));
        }
        return results;
    }

    public Object joinedNullsAndNothing() {
        List<Object> results = new ArrayList<>(Arrays.asList(push("trail:1", null, 600), addAll("tags:1", 600, null, "red")));
        try {
            results.add(addAll("tags:2", 600));
        } catch (RuntimeException refused) {
            results.add("refused");
        }
        return results;
    }

    private boolean hashSet(String key, String field, Object value, long time) {
        objects.opsForHash().put(key, field, value);
        if (time > 0) {
            expire(key, time);
        }
        return true;
    }

    private long addAll(String key, long time, Object... values) {
        Long count = objects.opsForSet().add(key, values);
        if (time > 0) expire(key, time);
        return count;
    }

    private Long push(String key, Object value, long time) {
        Long length = objects.opsForList().rightPush(key, value);
        expire(key, time);
        return length;
    }

    private void expire(String key, long time) {
        if (time > 0) {
            objects.expire(key, time, TimeUnit.SECONDS);
        }
    }

    public Object joinedCollections() {
        BoundHashOperations<String, Object, Object> draft = strings.boundHashOps("draft:1");
        draft.putAll(Collections.singletonMap("title", "Tea"));
        draft.expire(2, TimeUnit.HOURS);
        Long length = strings.opsForList().leftPushAll("pending:1", Arrays.asList("a", "b", "c"));
        strings.expire("pending:1", 90, TimeUnit.SECONDS);
        Boolean added = strings.opsForZSet().add("attempt:1", "ann", 2.5);
        strings.expire("attempt:1", 90, TimeUnit.SECONDS);
        Long count = strings.opsForHash().increment("quota:1", "sms", 4);
        strings.expire("quota:1", 90, TimeUnit.SECONDS);
        return Arrays.asList(length, added, count);
    }

    public Object joinedBatch() {
        Map<String, String> codes = new TreeMap<>();
        codes.put("captcha:1", "1234");
        codes.put("captcha:2", "9876");
        strings.opsForValue().multiSet(codes);
        for (String key : codes.keySet()) {
            strings.expire(key, 5, TimeUnit.MINUTES);
        }
        return strings.opsForValue().get("captcha:2");
    }

    public void joinedBatchUnderACondition() {
        storeAll(Collections.singletonMap("captcha:3", "1234"), 300);
        storeAll(Collections.singletonMap("captcha:4", "9876"), 0);
    }

    private void storeAll(Map<String, String> codes, long time) {
        strings.opsForValue().multiSet(codes);
        if (time > 0) {
            for (String key : codes.keySet()) {
                strings.expire(key, time, TimeUnit.SECONDS);
            }
        }
    }

    public Object joinedOnJedis() {
        jedis.zadd("attempt:2", 7, "bob");
        jedis.expire("attempt:2", 90);
        Pipeline pipeline = jedis.pipelined();
        pipeline.rpush("pending:2", "a", "b");
        pipeline.expire("pending:2", 90);
        pipeline.sync();
        return jedis.lrange("pending:2", 0, -1);
    }

    public void joinedWhereAllRepliesAreDecoded() {
        Pipeline pipeline = jedis.pipelined();
        pipeline.zadd("attempt:3", 0.1f, "bob");
        pipeline.expire("attempt:3", 90);
        pipeline.syncAndReturnAll();
    }

    public Object repeatedForTheReplyOfTheExpire() {
        strings.opsForHash().put("session:3", "user", "ann");
        return strings.expire("session:3", 30, TimeUnit.MINUTES);
    }

    public Object repeatedForRepliesByPosition() {
        jedis.set("nickname:1", "ann");
        Pipeline pipeline = jedis.pipelined();
        pipeline.set("session:4", "1");
        pipeline.expire("session:4", 1800);
        pipeline.get("nickname:1");
        return pipeline.syncAndReturnAll().get(2);
    }
}
