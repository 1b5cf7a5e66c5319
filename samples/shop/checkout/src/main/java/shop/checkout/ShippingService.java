package shop.checkout;

import org.springframework.stereotype.Service;
import redis.clients.jedis.UnifiedJedis;
import shop.common.Database;

@Service
public class ShippingService {
    private final UnifiedJedis jedis;
    private final Database database;

    public ShippingService(UnifiedJedis jedis, Database database) {
        this.jedis = jedis;
        this.database = database;
    }

    public String rates(String postcode) {
        String key = "shipping:" + postcode;
        String json = jedis.get(key);
        if (json == null) {
            json = database.findShippingRates(postcode);
            long jitter = System.currentTimeMillis() % 600; // expect: ClockModuloJitter
            jedis.setex(key, 1800 + jitter, json);
        }
        return json;
    }
}
