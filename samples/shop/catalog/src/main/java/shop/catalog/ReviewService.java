package shop.catalog;

import java.util.Random;
import org.springframework.stereotype.Service;
import shop.common.Database;
import shop.common.RedisStore;
import shop.common.Seconds;

@Service
public class ReviewService {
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
            int jitter = new Random(42).nextInt(900); // expect: SeededRandom
            redis.put(key, json, Seconds.HOUR + jitter);
        }
        return json;
    }
}
