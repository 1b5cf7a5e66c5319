package shop;

import com.github.benmanes.caffeine.cache.AsyncLoadingCache;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.cache.caffeine.CaffeineCacheManager;

/** Each case returns its cache's map, which the test reads while it moves the ticker. */
public class LocalCaches {
    private final AtomicLong nanos;
    private final Rows rows = id -> "row " + id;

    public LocalCaches(Shop shop) {
        nanos = shop.nanos;
    }

    public Object spreadLoadingCache() {
        LoadingCache<Long, String> products = Caffeine.newBuilder()
                .ticker(nanos::get)
                .expireAfterWrite(1, TimeUnit.HOURS)
                .maximumSize(1000)
                .build(id -> rows.selectById(id));
        Ids.each(id -> products.get(id));
        return products.asMap();
    }

    /** A new value starts a whole new lifetime. */
    public Object spreadReplacedEntries() {
        Cache<Long, String> brands = Caffeine.newBuilder()
                .ticker(nanos::get)
                .expireAfterWrite(Duration.ofHours(1))
                .build();
        Ids.each(id -> brands.get(id, key -> rows.selectById(key)));
        nanos.addAndGet(TimeUnit.MINUTES.toNanos(30));
        for (long id = 0; id < Ids.COUNT; id++) {
            brands.put(id, rows.selectById(id + 1));
        }
        return brands.asMap();
    }

    public Object spreadAsyncCache() {
        AsyncLoadingCache<Long, String> prices = Caffeine.newBuilder()
                .ticker(nanos::get)
                .executor(Runnable::run)
                .expireAfterWrite(60, TimeUnit.MINUTES)
                .buildAsync(id -> rows.selectById(id));
        Ids.each(id -> prices.get(id).join());
        return prices.synchronous().asMap();
    }

    public Object spreadDrawForTheBuilder() {
        LoadingCache<Long, String> makers = Caffeine.newBuilder()
                .ticker(nanos::get)
                .expireAfterWrite(3000 + ThreadLocalRandom.current().nextInt(601), TimeUnit.SECONDS)
                .build(id -> rows.selectById(id));
        Ids.each(id -> makers.get(id));
        return makers.asMap();
    }

    public Object spreadByAHelper() {
        LoadingCache<Long, String> shelves = build(3600);
        Ids.each(id -> shelves.get(id));
        return shelves.asMap();
    }

    private LoadingCache<Long, String> build(int seconds) {
        return Caffeine.newBuilder()
                .ticker(nanos::get)
                .expireAfterWrite(seconds, TimeUnit.SECONDS)
                .build(id -> rows.selectById(id));
    }

    public Object spreadInACacheManager() {
        CaffeineCacheManager manager = new CaffeineCacheManager();
        manager.setCaffeine(Caffeine.newBuilder().ticker(nanos::get).expireAfterWrite(Duration.ofHours(1)));
        Ids.each(id -> manager.getCache("aisles").get(id, () -> rows.selectById(id)));
        return ((Cache<?, ?>) manager.getCache("aisles").getNativeCache()).asMap();
    }
}
