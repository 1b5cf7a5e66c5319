package shop.checkout;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.springframework.stereotype.Service;
import redis.clients.jedis.UnifiedJedis;
import shop.common.Database;

@Service
public class ShippingService {
    private static final Ttl RATES_TTL = Ttl.atLeast(Duration.ofMinutes(30), 0.3);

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
            jedis.setex(key, RATES_TTL.nextSeconds(), json);
        }
        return json;
    }
}
