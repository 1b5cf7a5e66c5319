package shop;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.redisson.api.RLock;
import org.redisson.api.RedissonClient;
import redis.clients.jedis.Jedis;

/** Each lock is taken once in peace, and then found in other hands. */
public class RedissonLocks {
    private final Jedis jedis;
    private final RedissonClient redisson;

    public RedissonLocks(Shop shop) {
        jedis = shop.jedis;
        redisson = shop.redisson;
    }

    private Object inPeaceAndNot(String lock, Supplier<Boolean> work) {
        List<Object> results = new ArrayList<>(Arrays.asList(work.get(), jedis.exists(lock)));
        jedis.eval("redis.call('hset', ARGV[1], 'other holder', 1)", 0, lock);
        try {
            results.add(work.get());
        } catch (IllegalMonitorStateException notHeld) {
            results.add("thrown");
        }
        return results;
    }

    public Object guardedByANewFlag() {
        return inPeaceAndNot("lock:payout:1", () -> payOut(1));
    }

    private boolean payOut(long id) {
        RLock lock = redisson.getLock("lock:payout:" + id);
        try {
            if (!lock.tryLock()) {
                return false;
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    public Object guardedByItsOwnFlag() {
        return inPeaceAndNot("lock:refund:1", () -> refund(1));
    }

    private boolean refund(long id) {
        RLock lock = redisson.getLock("lock:refund:" + id);
        boolean mine = false;
        try {
            mine = lock.tryLock();
            if (!mine) {
                return false;
            }
            return true;
        } finally {
            if (lock.isLocked()) {
                lock.unlock();
            }
        }
    }

    public Object guardedByAskingTheLock() {
        return inPeaceAndNot("lock:transfer:1", () -> transfer(1));
    }

    private boolean transfer(long id) {
        RLock lock = redisson.getLock("lock:transfer:" + id);
        try {
            return id > 0 && lock.tryLock();
        } finally {
            lock.unlock();
        }
    }
}
