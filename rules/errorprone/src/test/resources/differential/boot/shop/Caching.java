package shop;

import java.time.Duration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.cache.CacheAutoConfiguration;
import org.springframework.boot.autoconfigure.data.redis.RedisAutoConfiguration;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.redis.cache.RedisCacheConfiguration;

@Configuration
@EnableCaching
@ImportAutoConfiguration({RedisAutoConfiguration.class, CacheAutoConfiguration.class})
public class Caching {
    @Bean
    public RedisCacheConfiguration defaults() {
        return RedisCacheConfiguration.defaultCacheConfig()
                .prefixCacheNameWith("shop:")
                .entryTtl(Duration.ofHours(1));
    }
}
