package shop;

import java.util.Arrays;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

public class JedisOptions {
    private final Jedis jedis;
    private final Rows rows = id -> "row " + id;

    public JedisOptions(Shop shop) {
        jedis = shop.jedis;
    }

    public Object joinedToNx() {
        return Arrays.asList(claim("a"), claim("a"), claimBriefly("b"), claimBriefly("a"));
    }

    private String claim(String nonce) {
        String reply = jedis.set("nonce:" + nonce, "1", SetParams.setParams().nx());
        if (reply != null) {
            jedis.expire("nonce:" + nonce, 300);
        }
        return reply;
    }

    private String claimBriefly(String nonce) {
        String reply = jedis.set("nonce:" + nonce, "1", SetParams.setParams().nx());
        if (reply != null) {
            jedis.pexpire("nonce:" + nonce, 90_500L);
        }
        return reply;
    }

    public Object spreadOption() {
        return Ids.each(id -> jedis.set("cover:" + id, rows.selectById(id), SetParams.setParams().ex(3600)));
    }
}
