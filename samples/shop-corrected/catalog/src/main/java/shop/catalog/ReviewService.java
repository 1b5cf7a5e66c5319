package shop.catalog;

import dev.cachelint.runtime.Ttl;
import java.time.Duration;
import org.springframework.stereotype.Service;
import shop.common.Database;
import shop.common.RedisStore;

@Service
public class ReviewService {
    private static final Ttl REVIEWS_TTL = Ttl.atLeast(Duration.ofHours(1), 0.25);

    private final RedisStore redis;
    private final Database database;

    public ReviewService(RedisStore redis, Database database) {
        this.redis = redis;
        this.database = database;
    }

    public String reviews(long productId) {
        String key = "reviews:" + productId;
        String json = redis.get(key);
        if (json == null) {
            json = database.findReviews(productId);
            redis.put(key, json, REVIEWS_TTL.nextSeconds());
        }
        return json;
    }
}
