package dev.cachelint.boot;

import dev.cachelint.boot.cache.Guards;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.util.ReflectionUtils;

/** Gives each test its own Redis and database, and starts instances of an unchanged application on them. */
@Timeout(180)
abstract class AppFixture {
    static final String GUARDED = "cache-lint.caches.book.ttl=1h";
    /** Keeps a busy machine from looking like an outage. */
    static final String PATIENT = "cache-lint.defaults.redis-timeout=30s";

    @EnableAutoConfiguration
    @EnableCaching
    @Import(Library.class)
    static class App {
        /** From Spring Data Redis 4, a put or an eviction returns before Redis has it, which no test could count on. */
        @Bean
        static BeanPostProcessor immediateWrites() {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessBeforeInitialization(Object bean, String name) {
                    if (bean instanceof RedisCacheManager manager) {
                        Object writer = ReflectionUtils.getField(field(manager, "cacheWriter"), manager);
                        Field async = field(writer, "asynchronousWrites");
                        if (async != null) {
                            ReflectionUtils.setField(async, writer, false);
                        }
                    }
                    return bean;
                }
            };
        }

        private static Field field(Object owner, String name) {
            Field field = ReflectionUtils.findField(owner.getClass(), name);
            if (field != null) {
                field.setAccessible(true);
            }
            return field;
        }
    }

    final Database database = new Database();
    RedisServer redis;

    private final String databaseName = UUID.randomUUID().toString();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Deque<AutoCloseable> toClose = new ArrayDeque<>();

    @BeforeEach
    void startRedis() {
        redis = closing(RedisServer.start());
    }

    @AfterEach
    void closeAll() throws Exception {
        database.gate.countDown();
        threads.shutdownNow();
        while (!toClose.isEmpty()) {
            toClose.pop().close();
        }
    }

    final <T extends AutoCloseable> T closing(T resource) {
        toClose.push(resource);
        return resource;
    }

    final ConfigurableApplicationContext start(String... settings) {
        return start(App.class, settings);
    }

    final ConfigurableApplicationContext start(Class<?> configuration, String... settings) {
        var application = new SpringApplication(App.class, configuration);
        application.setRegisterShutdownHook(false);
        application.addInitializers(context -> context.getBeanFactory().registerSingleton("database", database));
        // Boot's listener for logging is not made for several applications at once.
        application.setListeners(application.getListeners().stream()
                .filter(listener -> !listener.getClass().getName().contains("Logging"))
                .toList());
        Stream<String> common = Stream.of(
                "spring.main.banner-mode=off",
                "spring.data.redis.host=" + RedisServer.HOST,
                "spring.data.redis.port=" + redis.port(),
                "spring.data.redis.repositories.enabled=false",
                "spring.datasource.url=jdbc:h2:mem:" + databaseName);
        return closing(application.run(Stream.concat(common, Stream.of(settings))
                .map(setting -> "--" + setting)
                .toArray(String[]::new)));
    }

    final Library library(String... settings) {
        return start(settings).getBean(Library.class);
    }

    static void awaitRedisUp(ConfigurableApplicationContext app, boolean up) {
        Await.until(
                "Redis is up: " + up,
                () -> app.getBean(Guards.class).all().stream()
                        .allMatch(guard -> guard.stats().isRedisUp() == up));
    }

    final <T> Future<T> inBackground(Callable<T> task) {
        return threads.submit(task);
    }

    final <T> List<T> together(int count, IntFunction<Callable<T>> task) throws Exception {
        List<T> results = new ArrayList<>();
        for (Future<T> result :
                threads.invokeAll(IntStream.range(0, count).mapToObj(task).toList())) {
            results.add(result.get());
        }
        return results;
    }
}
