package app;

import java.util.Random;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

class Products {
    void store(Jedis jedis, String key, String value) {
        jedis.set(key, value);
        jedis.expire(key, 3600); // expect: NonAtomicExpire, FixedTtl
    }

    void storeSeeded(Jedis jedis, String key, String value) {
        jedis.setex(key, 3600 + new Random(42).nextInt(600), value); // expect: SeededRandom
    }

    void storeByClock(Jedis jedis, String key, String value) {
        jedis.setex(key, 3600 + System.currentTimeMillis() % 600, value); // expect: ClockModuloJitter
    }

    boolean lock(Jedis jedis, long id, String owner) {
        return jedis.set("lock:" + id, owner, SetParams.setParams().nx().ex(30)) != null; // expect: UnprefixedLockKey
    }
}
