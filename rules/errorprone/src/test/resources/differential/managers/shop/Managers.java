package shop;

import java.time.Duration;
import org.springframework.cache.CacheManager;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** Each way to tell a manager how it reaches Redis. */
public class Managers {
    private final Shop shop;
    private final RedisConnectionFactory connections;
    private final RedisCacheWriter writer;

    public Managers(Shop shop) {
        this.shop = shop;
        connections = shop.connections;
        writer = RedisCacheWriter.lockingRedisCacheWriter(connections);
    }

    private Object products(CacheManager manager) {
        return shop.through(manager, catalog -> Ids.each(catalog::product));
    }

    public Object spreadConstructor() {
        return products(new RedisCacheManager(
                writer, RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1))));
    }

    public Object spreadBuilderOfAWriter() {
        return products(RedisCacheManager.builder(writer)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object spreadFromCacheWriter() {
        return products(RedisCacheManager.RedisCacheManagerBuilder.fromCacheWriter(writer)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object spreadCacheWriter() {
        return products(RedisCacheManager.builder()
                .cacheWriter(writer)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object spreadBuilderOfAFactory() {
        return products(RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object spreadFromConnectionFactory() {
        return products(RedisCacheManager.RedisCacheManagerBuilder.fromConnectionFactory(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object sameDeadlines() {
        CacheManager manager = RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build();
        return shop.through(manager, catalog -> Ids.each(catalog::grant));
    }
}
