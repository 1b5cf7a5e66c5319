package shop;

import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisStringCommands.SetOption;
import org.springframework.data.redis.core.BoundValueOperations;
import org.springframework.data.redis.core.HashOperations;
import org.springframework.data.redis.core.RedisCallback;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.types.Expiration;

/** Spring's other operations, and the connection below them. */
public class SpringWrites {
    private final StringRedisTemplate strings;
    private final HashOperations<String, String, String> hashes;
    private final Rows rows = id -> "row " + id;

    public SpringWrites(Shop shop) {
        strings = shop.strings;
        hashes = strings.opsForHash();
    }

    public Object joinedBoundValue() {
        BoundValueOperations<String, String> session = strings.boundValueOps("session:60");
        session.set("ann");
        session.expire(30, TimeUnit.MINUTES);
        return session.get();
    }

    public Object joinedOtherCollections() {
        Boolean added = strings.opsForHash().putIfAbsent("attempt:60", "user", "ann");
        strings.expire("attempt:60", 90, TimeUnit.SECONDS);
        Long length = strings.opsForList().leftPush("attempt:61", "a");
        strings.expire("attempt:61", 90, TimeUnit.SECONDS);
        Long longer = strings.opsForList().rightPushAll("attempt:62", "a", "b");
        strings.expire("attempt:62", 90, TimeUnit.SECONDS);
        Double score = strings.opsForZSet().incrementScore("attempt:63", "ann", 2.5);
        strings.expire("attempt:63", 90, TimeUnit.SECONDS);
        strings.opsForHyperLogLog().add("attempt:64", "ann", "bob");
        strings.expire("attempt:64", 90, TimeUnit.SECONDS);
        hashes.put("attempt:65", "user", "ann");
        strings.expire("attempt:65", 90, TimeUnit.SECONDS);
        return Arrays.asList(added, length, longer, score);
    }

    public Object joinedBelowItsTtl() {
        strings.opsForValue().set("session:61", "ann");
        long seconds = 30 * 60;
        strings.expire("session:61", seconds, TimeUnit.SECONDS);
        return strings.opsForValue().get("session:61");
    }

    public Object joinedUnderACondition() {
        return Arrays.asList(open("62", 600), open("63", 0));
    }

    private String open(String session, long time) {
        strings.opsForValue().set("session:" + session, "ann");
        if (time > 0) {
            strings.expire("session:" + session, time, TimeUnit.SECONDS);
        }
        return strings.opsForValue().get("session:" + session);
    }

    public Object repeatedForSeveralWrites() {
        strings.opsForHash().put("session:64", "user", "ann");
        strings.opsForHash().put("session:64", "role", "buyer");
        strings.expire("session:64", 30, TimeUnit.MINUTES);
        return strings.opsForHash().size("session:64");
    }

    public Object joinedOnAConnection() {
        return strings.execute((RedisCallback<Object>) connection -> {
            byte[] session = "session:65".getBytes();
            connection.set(session, "ann".getBytes());
            connection.expire(session, 1800);
            byte[] token = "token:65".getBytes();
            connection.set(token, "bob".getBytes());
            connection.pExpire(token, 90_500);
            return Arrays.asList(
                    claim(connection, "nonce:a".getBytes()),
                    claim(connection, "nonce:a".getBytes()),
                    claimBriefly(connection, "nonce:b".getBytes()),
                    claimBriefly(connection, "nonce:a".getBytes()));
        });
    }

    private boolean claim(RedisConnection connection, byte[] nonce) {
        boolean first = connection.setNX(nonce, "1".getBytes());
        if (first) {
            connection.expire(nonce, 300);
        }
        return first;
    }

    private boolean claimBriefly(RedisConnection connection, byte[] nonce) {
        boolean first = connection.setNX(nonce, "1".getBytes());
        if (first) {
            connection.pExpire(nonce, 90_500);
        }
        return first;
    }

    public Object joinedInAScript() {
        return strings.execute((RedisCallback<Object>) connection -> {
            count(connection, "attempt:66".getBytes(), "attempt:67".getBytes());
            return null;
        });
    }

    public Object joinedInAPipelinedScript() {
        strings.executePipelined((RedisCallback<Object>) connection -> {
            count(connection, "attempt:68".getBytes(), "attempt:69".getBytes());
            return null;
        });
        return strings.opsForValue().get("attempt:68");
    }

    private void count(RedisConnection connection, byte[] attempts, byte[] users) {
        connection.incrBy(attempts, 5);
        connection.expire(attempts, 90);
        connection.hSet(users, "user".getBytes(), "ann".getBytes());
        connection.expire(users, 90);
    }

    public Object spreadOnAConnection() {
        return strings.execute((RedisCallback<Object>) connection -> {
            for (long id = 0; id < Ids.COUNT; id++) {
                connection.setEx(("street:" + id).getBytes(), 3600, rows.selectById(id).getBytes());
                connection.set(
                        ("square:" + id).getBytes(),
                        rows.selectById(id).getBytes(),
                        Expiration.seconds(3600),
                        SetOption.UPSERT);
            }
            return null;
        });
    }
}
