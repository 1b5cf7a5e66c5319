package shop;

import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.springframework.data.redis.core.StringRedisTemplate;
import redis.clients.jedis.Jedis;

/** Each lock is used once in peace, and then lapses while it is held and passes to another holder. */
public class HandMadeLocks {
    private final StringRedisTemplate strings;
    private final Jedis jedis;
    private final Shop shop;

    public HandMadeLocks(Shop shop) {
        this.shop = shop;
        strings = shop.strings;
        jedis = shop.jedis;
    }

    public Object releasedWithANewToken() {
        return Arrays.asList(ship(1, null), ship(1, null), ship(1, "lock:parcel:1"));
    }

    private boolean ship(long id, String lapsing) {
        String key = "lock:parcel:" + id;
        if (!strings.opsForValue().setIfAbsent(key, "1", 30, TimeUnit.SECONDS)) {
            return false;
        }
        try {
            shop.passOn(lapsing);
            return true;
        } finally {
            strings.delete(key);
        }
    }

    public Object releasedOnAnotherThread() {
        return Arrays.asList(rebuild(1, null), rebuild(1, null), rebuild(1, "lock:index:1"));
    }

    private boolean rebuild(long id, String lapsing) {
        if (!tryLock("lock:index:" + id)) {
            return false;
        }
        CompletableFuture.runAsync(() -> {
                    shop.passOn(lapsing);
                    unlock("lock:index:" + id);
                })
                .join();
        return true;
    }

    private boolean tryLock(String key) {
        return Boolean.TRUE.equals(strings.opsForValue().setIfAbsent(key, "1", 30, TimeUnit.SECONDS));
    }

    private void unlock(String key) {
        strings.delete(key);
    }

    public Object releasedByPublicMethods() {
        SeatLocks locks = new SeatLocks(shop);
        Object peaceful = Arrays.asList(locks.lock(1), locks.lock(1), locks.unlock(1), locks.lock(1));
        shop.passOn("lock:seat:1");
        locks.unlock(1);
        return peaceful;
    }

    public Object sameWithTheTokenAtHand() {
        String token = UUID.randomUUID().toString();
        if (jedis.setnx("lock:report", token) == 0) {
            return "busy";
        }
        jedis.expire("lock:report", 30);
        try {
            return jedis.ttl("lock:report") > 20;
        } finally {
            if (token.equals(jedis.get("lock:report"))) {
                jedis.del("lock:report");
            }
        }
    }

    public Object sameAfterWaiting() throws InterruptedException {
        shop.occupy("lock:stock");
        while (!strings.opsForValue().setIfAbsent("lock:stock", "mine", 30, TimeUnit.MINUTES)) {
            Thread.sleep(20);
        }
        return "taken";
    }

    public Object sameAfterCountedAttempts() throws InterruptedException {
        shop.occupy("lock:shelf");
        for (int tries = 0; tries < 500; tries++) {
            if (strings.opsForValue().setIfAbsent("lock:shelf", "mine", 30, TimeUnit.MINUTES)) {
                return "taken";
            }
            Thread.sleep(20);
        }
        return "busy";
    }

    /** Its holder dies before the release. */
    public Object leased() {
        return strings.opsForValue().setIfAbsent("lock:export", "1");
    }

    public Object leasedInThePlaceOfForEver() {
        return strings.opsForValue().setIfAbsent("lock:import", "1", -1, TimeUnit.SECONDS);
    }

    public Object releasedOnlyIfTaken() {
        Object peaceful = settle(1);
        shop.passOn("lock:ledger:1");
        return Arrays.asList(peaceful, settle(1));
    }

    private boolean settle(long id) {
        String key = "lock:ledger:" + id;
        try {
            if (!strings.opsForValue().setIfAbsent(key, "1", 30, TimeUnit.SECONDS)) {
                return false;
            }
            return true;
        } finally {
            strings.delete(key);
        }
    }
}
