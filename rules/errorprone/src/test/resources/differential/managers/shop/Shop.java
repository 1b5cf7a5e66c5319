package shop;

import java.util.function.Function;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.data.redis.connection.RedisStandaloneConfiguration;
import org.springframework.data.redis.connection.jedis.JedisConnectionFactory;

public class Shop implements AutoCloseable {
    final JedisConnectionFactory connections;

    @EnableCaching
    static class Caching {}

    public Shop(String host, int port) {
        connections = new JedisConnectionFactory(new RedisStandaloneConfiguration(host, port));
        connections.afterPropertiesSet();
    }

    Object through(CacheManager manager, Function<Catalog, Object> work) {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.registerBean(CacheManager.class, () -> manager);
            context.register(Caching.class, Catalog.class);
            context.refresh();
            return work.apply(context.getBean(Catalog.class));
        }
    }

    @Override
    public void close() {
        connections.destroy();
    }
}
