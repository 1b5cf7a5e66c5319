package dev.cachelint.boot;

import dev.cachelint.boot.cache.GuardInstaller;
import dev.cachelint.boot.cache.Guards;
import dev.cachelint.boot.health.Boot3Health;
import dev.cachelint.boot.health.Boot4Health;
import dev.cachelint.boot.health.GuardMeters;
import dev.cachelint.boot.settings.CacheLintProperties;
import dev.cachelint.boot.settings.CachePlan;
import dev.cachelint.boot.settings.GuardsAnyCache;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;
import org.springframework.data.redis.cache.RedisCacheManager;

/** Always checks the settings, and does nothing else until they name a cache. */
@AutoConfiguration(
        beforeName = {
            "org.springframework.boot.actuate.autoconfigure.data.redis.RedisHealthContributorAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.data.redis.RedisReactiveHealthContributorAutoConfiguration",
            "org.springframework.boot.data.redis.autoconfigure.health.DataRedisHealthContributorAutoConfiguration",
            "org.springframework.boot.data.redis.autoconfigure.health.DataRedisReactiveHealthContributorAutoConfiguration"
        })
@EnableConfigurationProperties(CacheLintProperties.class)
public class CacheLintAutoConfiguration {
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(RedisCacheManager.class)
    @Conditional(GuardsAnyCache.class)
    @Import({Boot3Health.class, Boot4Health.class, GuardMeters.class})
    static class Guarding {
        @Bean
        static GuardInstaller cacheLintGuardInstaller(ObjectProvider<Guards> guards) {
            return new GuardInstaller(guards);
        }

        @Bean
        @Lazy(false)
        Guards cacheLintGuards(
                CacheLintProperties properties, Environment environment, ConfigurableListableBeanFactory beans) {
            return new Guards(CachePlan.of(properties, environment), beans);
        }
    }
}
