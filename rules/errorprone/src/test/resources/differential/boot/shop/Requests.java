package shop;

import java.util.Arrays;
import org.springframework.cache.CacheManager;
import org.springframework.data.redis.cache.RedisCache;

public class Requests {
    private final Catalog catalog;
    private final CacheManager manager;

    public Requests(Shop shop) {
        catalog = shop.context.getBean(Catalog.class);
        manager = shop.context.getBean(CacheManager.class);
    }

    /** Boot's own settings must reach the new writer. */
    public Object spreadProducts() {
        Object twice = Arrays.asList(Ids.each(catalog::product), Ids.each(catalog::product));
        long hits = ((RedisCache) manager.getCache("products")).getStatistics().getHits();
        return Arrays.asList(twice, hits, manager.getCacheNames());
    }

    public Object sameDeadlines() {
        return Ids.each(catalog::grant);
    }
}
