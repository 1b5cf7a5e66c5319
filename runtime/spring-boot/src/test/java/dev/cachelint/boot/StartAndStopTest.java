package dev.cachelint.boot;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.boot.settings.CacheSettings;
import dev.cachelint.runtime.testing.Await;
import dev.cachelint.runtime.testing.RedisServer;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.cache.Cache;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.cache.RedisCacheWriter;
import org.springframework.data.redis.connection.RedisConnection;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.connection.lettuce.LettuceConnectionFactory;
import org.springframework.data.redis.serializer.RedisSerializationContext.SerializationPair;
import org.springframework.data.redis.serializer.RedisSerializer;

class StartAndStopTest extends AppFixture {
    private static final ThreadLocal<String> TENANT = new ThreadLocal<>();

    static class OwnManager {
        @Bean
        RedisCacheManager cacheManager(RedisConnectionFactory connections) {
            return RedisCacheManager.builder(connections)
                    .cacheDefaults(RedisCacheConfiguration.defaultCacheConfig()
                            .computePrefixWith(name -> requireNonNull(TENANT.get()) + ":" + name + ":")
                            .serializeValuesWith(SerializationPair.fromSerializer(RedisSerializer.string())))
                    .initialCacheNames(Set.of("book"))
                    .disableCreateOnMissingCache()
                    .transactionAware()
                    .build();
        }
    }

    static class CachePerTenant {
        @Bean
        RedisCacheManager cacheManager(RedisConnectionFactory connections) {
            return new TenantManager(connections);
        }
    }

    static final class TenantManager extends RedisCacheManager {
        TenantManager(RedisConnectionFactory connections) {
            super(
                    RedisCacheWriter.nonLockingRedisCacheWriter(connections),
                    RedisCacheConfiguration.defaultCacheConfig());
        }

        @Override
        public Cache getCache(String name) {
            return super.getCache(TENANT.get() + ":" + name);
        }

        @Override
        protected RedisCache createRedisCache(String name, RedisCacheConfiguration settings) {
            if (!name.endsWith("author")) {
                return super.createRedisCache(name, settings);
            }
            return new RedisCache(name, getCacheWriter(), settings) {
                @Override
                public void evict(Object pattern) {
                    clear(pattern.toString());
                }
            };
        }
    }

    static class OwnConnections {
        @Bean
        RedisConnectionFactory connections(Environment settings) {
            return new LettuceConnectionFactory(
                    RedisServer.HOST, settings.getRequiredProperty("spring.data.redis.port", Integer.class)) {
                @Override
                public RedisConnection getConnection() {
                    return super.getConnection();
                }
            };
        }
    }

    static class EvictsAtShutdown {
        @Bean
        DisposableBean lastWords(Library library) {
            return () -> library.evict(1);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "cache-lint.caches.book.tll=1h, cache-lint.caches.book.tll",
        "cache-lint.cachs.book.ttl=1h, cache-lint.cachs.book.ttl",
        "cache-lint.caches.author.ttl=soon, cache-lint.caches.author.ttl",
        "cache-lint.caches.author.ttl=3600, cache-lint.caches.author.ttl",
        "cache-lint.caches.to-ken.ttl=1h, cache-lint.caches[token]",
        "cache-lint.caches.author.ttl=0s, cache-lint.caches.author.ttl",
        "cache-lint.caches.author.limit=4, cache-lint.caches.author.ttl",
        "cache-lint.caches.book.spread=1.5, cache-lint.caches.book.spread",
        "cache-lint.defaults.limit=0, cache-lint.defaults.limit"
    })
    void aWrongSettingStopsTheStartWithItsName(String setting, String name) {
        assertThatThrownBy(() -> start(GUARDED, setting)).hasStackTraceContaining(name);
    }

    @Test
    void aCacheThatCannotBeGuardedStopsTheStart() {
        assertThatThrownBy(() -> start(OwnManager.class, GUARDED, "cache-lint.caches.author.ttl=1h"))
                .hasStackTraceContaining("cache-lint.caches.author");
    }

    @Test
    void aCacheWithOperationsOfItsOwnStopsTheStart() {
        assertThatThrownBy(() -> start(CachePerTenant.class, "cache-lint.caches.author.ttl=1h"))
                .hasStackTraceContaining("overrides evict");
    }

    @Test
    void aConnectionFactoryThatMayRouteByCallerNeedsAWordThatItDoesNot() {
        assertThatThrownBy(() -> start(OwnConnections.class, GUARDED))
                .hasStackTraceContaining("cache-lint.caches.book.one-redis");

        assertThat(start(OwnConnections.class, GUARDED, "cache-lint.defaults.one-redis=true")
                        .getBean(Library.class)
                        .title(1))
                .isNull();
    }

    @Test
    void aProfileMayTurnRedisCachingOff() {
        assertThat(start(GUARDED, "spring.cache.type=none").containsBean("cacheLintGuards"))
                .isFalse();
    }

    @ParameterizedTest
    @CsvSource({"false, :book:1", "true, :book::1"})
    void keepsTenantsApartAsTheApplicationsOwnManagerDoes(boolean byCache, String key) {
        var app = start(byCache ? CachePerTenant.class : OwnManager.class, GUARDED, PATIENT);
        Library library = app.getBean(Library.class);

        for (String tenant : List.of("acme", "globex")) {
            TENANT.set(tenant);
            database.rows.put(1L, "title of " + tenant);
            assertThat(library.title(1) + library.title(1)).isEqualTo(("title of " + tenant).repeat(2));
            assertThat((String) redis.call("GET", tenant + key)).endsWith("title of " + tenant);
            assertThat(redis.integer("TTL", tenant + key)).isPositive();
        }

        TENANT.remove();
        assertThat(database.loads).hasValue(2);
        assertThat(app.getBean(RedisCacheManager.class).getCacheNames()).allMatch(name -> name.endsWith("book"));
    }

    @Test
    void anEvictionAtShutdownReachesRedis() {
        var app = start(EvictsAtShutdown.class, GUARDED, PATIENT);
        app.getBean(Library.class).title(1);
        assertThat(redis.integer("EXISTS", "book::1")).isOne();

        app.close();

        assertThat(redis.integer("EXISTS", "book::1")).isZero();
        Await.until(
                "no connection is left",
                () -> String.valueOf(redis.call("INFO", "clients")).contains("connected_clients:1\r"));
    }

    @Test
    void anOutageShowsInHealthAndMetricsButIsNotDown() throws ReflectiveOperationException {
        var app = start(GUARDED);
        awaitRedisUp(app, true);
        app.getBean(Library.class).title(1);
        MeterRegistry meters = app.getBean(MeterRegistry.class);
        assertThat(meters.get("cache.guard.loads")
                        .tag("cache", "book")
                        .functionCounter()
                        .count())
                .isOne();
        assertThat(health(app, "cacheLint")).isEqualTo("UP");

        redis.kill();
        awaitRedisUp(app, false);

        assertThat(List.of(health(app), health(app, "cacheLint"), health(app, "redis")))
                .containsExactly("UP", "DEGRADED", "DEGRADED");
        assertThat(meters.get("cache.guard.redis.up").gauge().value()).isZero();
    }

    @Test
    void everySettingHasMetadataAndIsInTheManual() throws IOException {
        String metadata = Files.readString(Path.of("target/classes/META-INF/spring-configuration-metadata.json"));
        String manual = Files.readString(Path.of("../../docs/spring-boot.md"));

        for (var setting : CacheSettings.class.getRecordComponents()) {
            String name = setting.getName().replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
            assertThat(metadata)
                    .containsPattern(
                            "\"cache-lint.defaults." + name + "\",\\s+\"type\": \"[^\"]+\",\\s+\"description\"");
            assertThat(manual).contains("`" + name + "`");
        }
        assertThat(metadata).contains("\"cache-lint.caches\"");
    }

    // By reflection, since the endpoint's package differs between Boot 3 and 4.
    private static String health(ConfigurableApplicationContext app, String... path)
            throws ReflectiveOperationException {
        Object endpoint = app.getBean("healthEndpoint");
        Object health =
                endpoint.getClass().getMethod("healthForPath", String[].class).invoke(endpoint, (Object) path);
        var status = health.getClass().getMethod("getStatus");
        status.setAccessible(true);
        return status.invoke(health).toString();
    }
}
