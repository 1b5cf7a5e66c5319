package shop.catalog;

import java.time.Duration;
import lombok.RequiredArgsConstructor;
import lombok.val;
import shop.store.Lifetimes;
import shop.store.RedisUtil;

@RequiredArgsConstructor
public class Catalog {
    private final RedisUtil redis;
    private final Database database;

    public String product(long id) {
        val key = "product:" + id;
        String json = redis.get(key);
        if (json == null) {
            json = database.findProduct(id);
            redis.set(key, json, Lifetimes.HOUR_SECONDS); // expect: FixedTtl
        }
        return json;
    }

    public String brand(long id) {
        val key = "brand:" + id;
        String json = redis.get(key);
        if (json == null) {
            json = database.findBrand(id);
            redis.remember(key, json, Duration.ofMinutes(30)); // expect: FixedTtl
        }
        return json;
    }

    /** The wrapper spreads this TTL. */
    public String reviews(long productId) {
        val key = "reviews:" + productId;
        String json = redis.get(key);
        if (json == null) {
            json = database.findReviews(productId);
            redis.setSpread(key, json, Lifetimes.HOUR_SECONDS);
        }
        return json;
    }
}
