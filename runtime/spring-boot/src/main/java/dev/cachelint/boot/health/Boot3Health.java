package dev.cachelint.boot.health;

import dev.cachelint.boot.cache.Guards;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The health indicators for Boot 3. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(HealthIndicator.class)
public class Boot3Health {
    @Bean
    HealthIndicator cacheLintHealthIndicator(Guards guards) {
        return () -> health(GuardHealth.ofCaches(guards));
    }

    @Bean
    @InPlaceOfRedisHealth
    HealthIndicator redisHealthIndicator(Guards guards) {
        return () -> health(GuardHealth.ofRedis(guards));
    }

    private static Health health(GuardHealth report) {
        return Health.status(report.status()).withDetails(report.details()).build();
    }
}
