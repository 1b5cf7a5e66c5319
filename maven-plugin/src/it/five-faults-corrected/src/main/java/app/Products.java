package app;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import redis.clients.jedis.Jedis;
import redis.clients.jedis.params.SetParams;

class Products {
    private static final Ttl TTL = Ttl.atMost(Duration.ofHours(1));

    void store(Jedis jedis, String key, String value) {
        jedis.set(key, value, SetParams.setParams().px(TTL.nextMillis()));
    }

    void storeWithoutRuntime(Jedis jedis, String key, String value) {
        jedis.setex(key, 3600 + ThreadLocalRandom.current().nextInt(600), value);
    }

    boolean lock(Jedis jedis, long id, String owner) {
        return jedis.set("lock:product:" + id, owner, SetParams.setParams().nx().ex(30)) != null;
    }
}
