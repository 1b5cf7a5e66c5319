package shop;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** With no annotation to name the caches. */
public class EntryTtls {
    private final RedisConnectionFactory connections;
    private final Rows rows = id -> "row " + id;

    @Value("${shop.ttl}")
    private Duration configured;

    public EntryTtls(Shop shop) {
        connections = shop.connections;
    }

    private Object fill(RedisCacheManager manager) {
        manager.afterPropertiesSet();
        return Ids.each(id -> manager.getCache("products").get(id, () -> rows.selectById(id)));
    }

    public Object spreadDefaults() {
        return fill(RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofHours(1)))
                .build());
    }

    public Object spreadNamedCache() {
        Map<String, RedisCacheConfiguration> caches = new HashMap<>();
        caches.put("products", RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofMinutes(60)));
        return fill(RedisCacheManager.builder(connections).withInitialCacheConfigurations(caches).build());
    }

    public Object spreadConfiguredDuration() throws ReflectiveOperationException {
        return fill(configuredManager(Duration.ofHours(1)));
    }

    public Object sameConfiguredZero() throws ReflectiveOperationException {
        return fill(configuredManager(Duration.ZERO));
    }

    private RedisCacheManager configuredManager(Duration value) throws ReflectiveOperationException {
        EntryTtls.class.getDeclaredField("configured").set(this, value);
        return RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(configured))
                .build();
    }

    public Object spreadDrawInTheArgument() {
        return fill(RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig()
                        .entryTtl(Duration.ofSeconds(3000 + ThreadLocalRandom.current().nextInt(600))))
                .build());
    }

    public Object spreadDrawInALocal() {
        int seconds = 3000 + ThreadLocalRandom.current().nextInt(601);
        return fill(RedisCacheManager.builder(connections)
                .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig().entryTtl(Duration.ofSeconds(seconds)))
                .build());
    }
}
