package dev.cachelint.drill;

import dev.cachelint.runtime.ExpiringWrites;
import dev.cachelint.runtime.Ttl;
import dev.cachelint.runtime.jedis.JedisAdapter;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.exceptions.JedisException;

/** The usual code: try Redis, and go to the database on a miss or an error. */
final class CacheAside implements Catalogue {
    private final String prefix;
    private final Ttl ttl;
    private final UnifiedJedis redis;
    private final ExpiringWrites<String, String> writes;
    private final Database database;

    CacheAside(String prefix, Ttl ttl, UnifiedJedis redis, Database database) {
        this.prefix = prefix;
        this.ttl = ttl;
        this.redis = redis;
        this.database = database;
        writes = ExpiringWrites.of(JedisAdapter.of(redis));
    }

    @Override
    public void fill() throws SQLException {
        Map<String, String> names = new HashMap<>();
        for (int id = 0; id < Database.PRODUCTS; id++) {
            names.put(prefix + id, database.productName(id));
        }
        writes.setAll(names, ttl);
    }

    @Override
    public String productName(int id) throws SQLException {
        String name = null;
        try {
            name = redis.get(prefix + id);
            if (name == null) {
                name = database.productName(id);
                writes.set(prefix + id, name, ttl);
            }
            return name;
        } catch (JedisException redisIsDown) {
            return name == null ? database.productName(id) : name;
        }
    }
}
