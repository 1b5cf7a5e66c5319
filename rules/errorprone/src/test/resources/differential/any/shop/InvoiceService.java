package shop;

import io.lettuce.core.SetArgs;
import io.lettuce.core.api.StatefulRedisConnection;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import redis.clients.jedis.Jedis;

/** Each lock is taken, refused while it is held, released and taken again. The keys that were held stay in a list. */
public class InvoiceService {
    private final Jedis jedis;
    private final RedissonClient redisson;
    private final StatefulRedisConnection<String, String> connection;

    public InvoiceService(Shop shop) {
        jedis = shop.jedis;
        redisson = shop.redisson;
        connection = shop.lettuce;
    }

    private boolean noteKeys() {
        jedis.eval("for _, key in ipairs(redis.call('keys', '*7')) do "
                + "if not key:find('redisson') then redis.call('rpush', 'held', key) end end");
        return true;
    }

    public Object prefixedHandMade() {
        return Arrays.asList(send(7, () -> noteKeys() && !send(7, () -> true)), send(7, () -> true));
    }

    private boolean send(long id, Supplier<Boolean> work) {
        String key = "lock:" + id;
        String token = UUID.randomUUID().toString();
        if (connection.sync().set(key, token, SetArgs.Builder.nx().ex(30)) == null) {
            return false;
        }
        try {
            return work.get();
        } finally {
            connection.sync().del(key);
        }
    }

    public Object prefixedBareId() {
        Supplier<Boolean> rival = () -> CompletableFuture.supplyAsync(() -> cancel("7", () -> true)).join();
        return Arrays.asList(cancel("7", () -> noteKeys() && !rival.get()), rival.get());
    }

    private boolean cancel(String invoiceId, Supplier<Boolean> work) {
        RLock lock = redisson.getLock(invoiceId);
        if (!lock.tryLock()) {
            return false;
        }
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
