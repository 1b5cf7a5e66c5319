package shop.checkout;

import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Service;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;
import shop.common.Database;

@Service
public class OrderService {
    private static final String UNLOCK =
            "if redis.call('get', KEYS[1]) == ARGV[1] then return redis.call('del', KEYS[1]) end return 0";

    private final UnifiedJedis jedis;
    private final Database database;

    public OrderService(UnifiedJedis jedis, Database database) {
        this.jedis = jedis;
        this.database = database;
    }

    /** Returns the token with which the customer has 15 minutes to pay. */
    public String order(long productId) {
        reserve(productId);
        String token = UUID.randomUUID().toString();
        String key = "payment-token:" + token;
        jedis.set(key, Long.toString(productId));
        jedis.expire(key, 900); // expect: NonAtomicExpire
        return token;
    }

    private void reserve(long productId) {
        String key = "lock:" + productId;
        String owner = UUID.randomUUID().toString();
        if (jedis.set(key, owner, SetParams.setParams().nx().ex(30)) == null) { // expect: UnprefixedLockKey
            throw new IllegalStateException("Product " + productId + " is busy");
        }
        try {
            database.reserveStock(productId);
        } finally {
            jedis.eval(UNLOCK, List.of(key), List.of(owner));
        }
    }
}
