package shop.checkout;

import dev.cachelint.runtime.Lease;
import dev.cachelint.runtime.LockKey;
import dev.cachelint.runtime.RedisLocks;
import dev.cachelint.runtime.jedis.JedisAdapter;
import java.time.Duration;
import java.util.UUID;
import org.springframework.stereotype.Service;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.params.SetParams;
import shop.common.Database;

@Service
public class OrderService {
    private final UnifiedJedis jedis;
    private final RedisLocks locks;
    private final Database database;

    public OrderService(UnifiedJedis jedis, Database database) {
        this.jedis = jedis;
        this.locks = RedisLocks.of(JedisAdapter.of(jedis));
        this.database = database;
    }

    /** Returns the token with which the customer has 15 minutes to pay. */
    public String order(long productId) {
        reserve(productId);
        String token = UUID.randomUUID().toString();
        String key = "payment-token:" + token;
        jedis.set(key, Long.toString(productId), SetParams.setParams().ex(900));
        return token;
    }

    private void reserve(long productId) {
        try (Lease lease = locks.tryAcquire(LockKey.of("stock", productId), Duration.ofSeconds(30))
                .orElseThrow(() -> new IllegalStateException("Product " + productId + " is busy"))) {
            database.reserveStock(productId);
        }
    }
}
