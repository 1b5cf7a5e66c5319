package shop;

import java.util.Arrays;
import java.util.Collections;
import redis.clients.jedis.Jedis;

public class JedisWrites {
    private final Jedis jedis;

    public JedisWrites(Shop shop) {
        jedis = shop.jedis;
    }

    public Object joinedMillisAndBytes() {
        jedis.set("session:5", "ann");
        jedis.pexpire("session:5", 90_500L);
        byte[] session = "session:6".getBytes();
        jedis.set(session, new byte[] {0, 1});
        jedis.expire(session, 90);
        return jedis.get("session:5");
    }

    public Object joinedClaims() {
        jedis.setex("nonce:old", 1000, "earlier");
        return Arrays.asList(claim("new"), claim("new"), claim("old"), claimBriefly("other"), claimBriefly("old"));
    }

    private boolean claim(String nonce) {
        if (jedis.setnx("nonce:" + nonce, "1") == 1) {
            jedis.expire("nonce:" + nonce, 300);
            return true;
        }
        return false;
    }

    private long claimBriefly(String nonce) {
        long taken = jedis.setnx("nonce:" + nonce, "1");
        if (taken > 0) {
            jedis.pexpire("nonce:" + nonce, 90_500L);
        }
        return taken;
    }

    public Object joinedCommands() {
        jedis.incr("attempt:10");
        jedis.expire("attempt:10", 90);
        jedis.incrBy("attempt:11", 5);
        jedis.expire("attempt:11", 90);
        jedis.decr("attempt:12");
        jedis.expire("attempt:12", 90);
        jedis.hincrBy("attempt:13", "sms", 4);
        jedis.expire("attempt:13", 90);
        jedis.zincrby("attempt:14", 2.5, "ann");
        jedis.expire("attempt:14", 90);
        jedis.hset("attempt:15", "user", "ann");
        jedis.expire("attempt:15", 90);
        jedis.hsetnx("attempt:16", "user", "ann");
        jedis.expire("attempt:16", 90);
        jedis.lpush("attempt:17", "a", "b");
        jedis.expire("attempt:17", 90);
        jedis.rpush("attempt:18", "a", "b");
        jedis.expire("attempt:18", 90);
        jedis.sadd("attempt:19", "a", "b");
        jedis.expire("attempt:19", 90);
        jedis.pfadd("attempt:20", "a", "b");
        jedis.expire("attempt:20", 90);
        return jedis.pfcount("attempt:20");
    }

    public Object joinedWithTheirReplies() {
        long count = jedis.incrBy("attempt:21", 5);
        jedis.expire("attempt:21", 90);
        double score = jedis.zincrby("attempt:22", 2.5, "ann");
        jedis.expire("attempt:22", 90);
        long length = jedis.rpush("attempt:23", "a", "b", "c");
        jedis.expire("attempt:23", 90);
        return Arrays.asList(count, score, length);
    }

    public Object joinedWholeHash() {
        jedis.hmset("draft:2", Collections.singletonMap("title", "Tea"));
        jedis.expire("draft:2", 90);
        return jedis.hgetAll("draft:2");
    }
}
