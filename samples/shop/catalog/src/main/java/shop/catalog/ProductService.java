package shop.catalog;

import org.springframework.stereotype.Service;
import shop.common.Database;
import shop.common.RedisStore;
import shop.common.Seconds;

@Service
public class ProductService {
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
            redis.put(key, json, Seconds.HOUR); // expect: FixedTtl
        }
        return json;
    }

    public String banners() {
        String json = redis.get("home:banners");
        if (json == null) {
            json = database.findBanners();
            redis.put("home:banners", json, 10 * Seconds.MINUTE); // expect: FixedSingleKeyTtl
        }
        return json;
    }
}
