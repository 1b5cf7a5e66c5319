package shop;

import io.lettuce.core.SetArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.redisson.api.RBucket;
import org.redisson.api.RedissonClient;
import org.springframework.data.redis.core.BoundValueOperations;
import org.springframework.data.redis.core.StringRedisTemplate;

/** The overloads with a Duration, which the oldest clients lack. */
public class Durations {
    private static final Duration HOUR = Duration.ofHours(1);

    private final StringRedisTemplate strings;
    private final RedisCommands<String, String> commands;
    private final RedissonClient redisson;
    private final Rows rows = id -> "row " + id;

    public Durations(Shop shop) {
        strings = shop.strings;
        commands = shop.lettuce.sync();
        redisson = shop.redisson;
    }

    public Object joinedOnEachClient() {
        strings.opsForValue().set("session:50", "ann");
        strings.expire("session:50", Duration.ofMillis(90_500));
        commands.set("session:51", "bob");
        commands.expire("session:51", Duration.ofMinutes(30));
        RBucket<String> bucket = redisson.getBucket("session:52");
        bucket.set("cy");
        bucket.expire(Duration.ofMinutes(30));
        return bucket.get();
    }

    public Object joinedIfAbsent() {
        return Arrays.asList(claim("a"), claim("a"), claimBound("b"), claimBound("a"), claimBucket("c"), claimBucket("a"));
    }

    private Boolean claim(String nonce) {
        Boolean first = strings.opsForValue().setIfAbsent("nonce:" + nonce, "1");
        if (Boolean.TRUE.equals(first)) {
            strings.expire("nonce:" + nonce, Duration.ofMinutes(5));
        }
        return first;
    }

    private boolean claimBound(String nonce) {
        BoundValueOperations<String, String> bound = strings.boundValueOps("nonce:" + nonce);
        if (!bound.setIfAbsent("1")) {
            return false;
        }
        bound.expire(6, TimeUnit.MINUTES);
        return true;
    }

    private boolean claimBucket(String nonce) {
        RBucket<String> bucket = redisson.getBucket("nonce:" + nonce);
        boolean first = bucket.setIfAbsent("1");
        if (first) {
            bucket.expire(Duration.ofMinutes(7));
        }
        return first;
    }

    public Object joinedSteps() {
        Long up = strings.opsForValue().increment("attempt:50");
        strings.expire("attempt:50", Duration.ofMinutes(5));
        Long down = strings.opsForValue().decrement("attempt:51");
        strings.expire("attempt:51", Duration.ofMinutes(5));
        return Arrays.asList(up, down);
    }

    public Object leasedIfAbsent() {
        return redisson.getBucket("lock:restore").setIfAbsent("1");
    }

    public Object spreadOnEachClient() {
        for (long id = 0; id < Ids.COUNT; id++) {
            strings.opsForValue().set("river:" + id, rows.selectById(id), HOUR);
            strings.boundValueOps("lake:" + id).set(rows.selectById(id), 1, TimeUnit.HOURS);
            commands.set("hill:" + id, rows.selectById(id), SetArgs.Builder.ex(Duration.ofMinutes(60)));
            redisson.getBucket("park:" + id).set(rows.selectById(id), HOUR);
        }
        return commands.get("hill:3");
    }
}
