package shop.catalog;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.springframework.stereotype.Service;
import shop.common.Database;
import shop.common.RedisStore;

@Service
public class ProductService {
    private static final Ttl PRODUCT_TTL = Ttl.atMost(Duration.ofHours(1));
    private static final Ttl BANNERS_TTL = Ttl.atMost(Duration.ofMinutes(10));

    private final RedisStore redis;
    private final Database database;

    public ProductService(RedisStore redis, Database database) {
        this.redis = redis;
        this.database = database;
    }

    public String product(long id) {
        String key = "product:" + id;
        String json = redis.get(key);
        if (json == null) {
            json = database.findProduct(id);
            redis.put(key, json, PRODUCT_TTL.nextSeconds());
        }
        return json;
    }

    public String banners() {
        String json = redis.get("home:banners");
        if (json == null) {
            json = database.findBanners();
            redis.put("home:banners", json, BANNERS_TTL.nextSeconds());
        }
        return json;
    }
}
