package shop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisClientConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.core.ListOperations;
import org.springframework.data.redis.core.RedisTemplate;
import org.springframework.data.redis.core.SetOperations;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Pipeline;

/** What a wrapper may be given: a TTL of zero or less, a null, and a list that Java takes for one value. */
public class EdgeWrites {
    private final Shop shop;
    private final RedisTemplate<String, Object> objects;

    public EdgeWrites(Shop shop) {
        this.shop = shop;
        objects = shop.objects;
    }

    public Object joinedForAnyTtl() {
        List<Object> results = new ArrayList<>();
        for (long time : new long[] {600, 0, -1}) {
            results.add(remember(shop.strings, "attempt:" + time, time));
            results.add(admit(shop.strings, "rate:" + time, Duration.ofSeconds(time)));
        }
        return results;
    }

    private Object remember(StringRedisTemplate redis, String key, long time) {
        redis.opsForHash().put(key + ":a", "user", "ann");
        redis.expire(key + ":a", time, TimeUnit.SECONDS);
        Long count = redis.opsForValue().increment(key + ":b", 2);
        redis.expire(key + ":b", time, TimeUnit.SECONDS);
        Long length = redis.opsForList().leftPush(key + ":c", "ann");
        redis.expire(key + ":c", time, TimeUnit.SECONDS);
        return Arrays.asList(count, length);
    }

    private Long admit(StringRedisTemplate redis, String key, Duration window) {
        Long count = redis.opsForValue().increment(key);
        if (count == 1) {
            redis.expire(key, window);
        }
        return count;
    }

    public void joinedInAPipelineForAnyTtl() {
        for (int time : new int[] {600, 0, -1}) {
            Pipeline pipeline = shop.jedis.pipelined();
            pipeline.lpush("pending:" + time, "ann");
            pipeline.expire("pending:" + time, time);
            pipeline.sync();
        }
    }

    /** The serializer of strings leaves a null to the driver. Jedis 3 spoils its connection over one, so none is shared. */
    public Object joinedNullsOnEachDriver() {
        RedisStandaloneConfiguration server =
                new RedisStandaloneConfiguration(shop.connections.getHostName(), shop.connections.getPort());
        JedisConnectionFactory jedis = new JedisConnectionFactory(
                server, JedisClientConfiguration.builder().build());
        LettuceConnectionFactory lettuce = new LettuceConnectionFactory(server);
        jedis.afterPropertiesSet();
        lettuce.afterPropertiesSet();
        try {
            return Arrays.asList(
                    nulls(new StringRedisTemplate(jedis), "attempt:1"),
                    nulls(new StringRedisTemplate(lettuce), "attempt:2"));
        } finally {
            jedis.destroy();
            lettuce.destroy();
        }
    }

    private Object nulls(StringRedisTemplate redis, String key) {
        return Arrays.asList(
                tried(() -> left(redis, key + ":a", null)),
                tried(() -> right(redis, key + ":b", null)),
                tried(() -> all(redis, key + ":c", Arrays.asList("ann", null))),
                tried(() -> fields(redis, key + ":d", null)));
    }

    private static Object tried(Supplier<Object> write) {
        try {
            return write.get();
        } catch (RuntimeException refused) {
            return "refused";
        }
    }

    private Long left(StringRedisTemplate redis, String key, String value) {
        Long length = redis.opsForList().leftPush(key, value);
        redis.expire(key, 600, TimeUnit.SECONDS);
        return length;
    }

    private Long right(StringRedisTemplate redis, String key, String value) {
        Long length = redis.opsForList().rightPush(key, value);
        redis.expire(key, 600, TimeUnit.SECONDS);
        return length;
    }

    private Long all(StringRedisTemplate redis, String key, List<String> values) {
        Long length = redis.opsForList().rightPushAll(key, values);
        redis.expire(key, 600, TimeUnit.SECONDS);
        return length;
    }

    private boolean fields(StringRedisTemplate redis, String key, String value) {
        redis.opsForHash().putAll(key, Collections.singletonMap("user", value));
        redis.expire(key, 600, TimeUnit.SECONDS);
        return true;
    }

    public Object joinedListsOfObjects() {
        List<String> texts = Arrays.asList("ann", "bob");
        List<Object> anything = Arrays.asList("ann", "bob");
        Long whole = objects.opsForList().rightPushAll("attempt:trail:3", texts);
        objects.expire("attempt:trail:3", 600, TimeUnit.SECONDS);
        Long each = objects.opsForList().leftPushAll("attempt:trail:4", anything);
        objects.expire("attempt:trail:4", 600, TimeUnit.SECONDS);
        Long bound = objects.boundListOps("attempt:trail:5").rightPushAll(anything);
        objects.expire("attempt:trail:5", 600, TimeUnit.SECONDS);
        return Arrays.asList(whole, each, bound, tried(() -> allObjects(Arrays.asList("ann", null))));
    }

    private Long allObjects(List<Object> values) {
        Long length = objects.opsForList().rightPushAll("attempt:trail:6", values);
        objects.expire("attempt:trail:6", 600, TimeUnit.SECONDS);
        return length;
    }

    @SuppressWarnings({"rawtypes", "unchecked"}) // As much real code is written.
    public Object joinedThroughRawViews() {
        List<String> texts = Arrays.asList("ann", "bob");
        ListOperations lists = objects.opsForList();
        Long each = lists.rightPushAll("attempt:7", texts);
        objects.expire("attempt:7", 600, TimeUnit.SECONDS);
        StringRedisTemplate strings = shop.strings;
        SetOperations sets = strings.opsForSet();
        sets.add("attempt:8", texts.toArray());
        strings.expire("attempt:8", 600, TimeUnit.SECONDS);
        strings.opsForList().rightPushAll("attempt:9", texts.toArray(new String[0]));
        strings.expire("attempt:9", 600, TimeUnit.SECONDS);
        return each;
    }
}
