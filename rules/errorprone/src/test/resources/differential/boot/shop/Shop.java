package shop;

import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;

/** An application whose cache manager Spring Boot builds. */
public class Shop implements AutoCloseable {
    final ConfigurableApplicationContext context;

    public Shop(String host, int port) {
        SpringApplication application = new SpringApplication(Caching.class, Catalog.class);
        application.setRegisterShutdownHook(false);
        context = application.run(
                "--spring.main.banner-mode=off",
                "--spring.redis.host=" + host,
                "--spring.redis.port=" + port,
                "--spring.cache.cache-names=products,access_tokens",
                "--spring.cache.redis.enable-statistics=true");
    }

    @Override
    public void close() {
        context.close();
    }
}
