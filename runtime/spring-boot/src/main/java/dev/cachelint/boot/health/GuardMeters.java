package dev.cachelint.boot.health;

import dev.cachelint.boot.cache.Guards;
import dev.cachelint.guard.GuardedCacheMetrics;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Gives the guards' metrics to Micrometer. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(MeterRegistry.class)
public class GuardMeters {
    // Boot binds meters once the singletons are made, the cache managers among them.
    @Bean
    MeterBinder cacheLintMeters(Guards guards) {
        return registry ->
                guards.all().forEach(guard -> new GuardedCacheMetrics(guard.name(), guard::stats).bindTo(registry));
    }
}
