package shop;

import java.util.Arrays;
import redis.clients.jedis.Jedis;

/** Jedis 2.9 has no SetParams. One call here shows that it has the set with five arguments. */
public class FiveArguments {
    private final Jedis jedis;
    private final Rows rows = id -> "row " + id;

    public FiveArguments(Shop shop) {
        jedis = shop.jedis;
    }

    public Object spreadIfPresent() {
        jedis.eval("for id = 0, ARGV[1] - 1 do redis.call('set', 'cover:' .. id, 'stale') end", 0, "" + Ids.COUNT);
        for (long id = 0; id < Ids.COUNT; id++) {
            jedis.set("cover:" + id, rows.selectById(id), "XX", "EX", 3600);
        }
        return jedis.get("cover:3");
    }

    public Object joinedNonces() {
        return Arrays.asList(claim("a"), claim("a"), claimBriefly("b"), claimBriefly("a"));
    }

    private boolean claim(String nonce) {
        if (jedis.setnx("nonce:" + nonce, "1") == 0) {
            return false;
        }
        jedis.expire("nonce:" + nonce, 300);
        return true;
    }

    private long claimBriefly(String nonce) {
        long taken = jedis.setnx("nonce:" + nonce, "1");
        if (taken == 1) {
            jedis.pexpire("nonce:" + nonce, 90_500L);
        }
        return taken;
    }
}
