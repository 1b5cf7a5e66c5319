package shop;

import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.Arrays;
import java.util.UUID;
import redis.clients.jedis.Jedis;

/** Hand-made locks on Jedis and Lettuce. */
public class PlainLocks {
    private final Shop shop;
    private final Jedis jedis;
    private final StatefulRedisConnection<String, String> connection;

    public PlainLocks(Shop shop) {
        this.shop = shop;
        jedis = shop.jedis;
        connection = shop.lettuce;
    }

    public Object releasedOnJedis() {
        return Arrays.asList(print(1, null), print(1, null), print(1, "lock:printer:1"));
    }

    private boolean print(long id, String lapsing) {
        String key = "lock:printer:" + id;
        String token = UUID.randomUUID().toString();
        if (jedis.setnx(key, token) == 0) {
            return false;
        }
        jedis.expire(key, 30);
        try {
            shop.passOn(lapsing);
            return true;
        } finally {
            jedis.del(key);
        }
    }

    public Object releasedWithItsReply() {
        long peaceful = scan(1, null);
        scan(1, "lock:scanner:1");
        return peaceful;
    }

    private long scan(long id, String lapsing) {
        String key = "lock:scanner:" + id;
        String token = UUID.randomUUID().toString();
        if (jedis.setnx(key, token) == 0) {
            return -1;
        }
        jedis.expire(key, 30);
        shop.passOn(lapsing);
        return jedis.del(key);
    }

    public Object releasedOnLettuce() {
        return Arrays.asList(weigh(1, null), weigh(1, null), weigh(1, "lock:scales:1"));
    }

    private boolean weigh(long id, String lapsing) {
        String key = "lock:scales:" + id;
        if (connection.sync().set(key, "1", SetArgs.Builder.nx().ex(30)) == null) {
            return false;
        }
        try {
            shop.passOn(lapsing);
            return true;
        } finally {
            connection.sync().del(key);
        }
    }

    public Object leasedOnJedis() {
        return jedis.setnx("lock:archive", "1") == 1;
    }

    public Object leasedOnLettuce() {
        boolean taken = connection.sync().setnx("lock:cleanup", "1");
        return taken;
    }

    public Object sameAfterRetryingByRecursion() throws InterruptedException {
        shop.occupy("lock:cart");
        return takeCart();
    }

    private String takeCart() throws InterruptedException {
        if (connection.sync().set("lock:cart", "mine", SetArgs.Builder.nx().ex(1800)) == null) {
            Thread.sleep(20);
            return takeCart();
        }
        return "taken";
    }

    public Object sameAfterSpinning() {
        shop.occupy("lock:till");
        while (connection.sync().set("lock:till", "mine", SetArgs.Builder.nx().ex(1800)) == null) {}
        return "taken";
    }
}
