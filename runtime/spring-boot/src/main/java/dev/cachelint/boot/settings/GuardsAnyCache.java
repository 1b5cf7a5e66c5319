package dev.cachelint.boot.settings;

import java.util.Map;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Condition;
import org.springframework.context.annotation.ConditionContext;
import org.springframework.core.type.AnnotatedTypeMetadata;

/** Holds if some cache is named, and neither the starter nor Redis caching is turned off, as a test profile may do. */
public final class GuardsAnyCache implements Condition {
    @Override
    public boolean matches(ConditionContext context, AnnotatedTypeMetadata metadata) {
        Binder settings = Binder.get(context.getEnvironment());
        return settings.bind(CacheLintProperties.PREFIX + ".enabled", Boolean.class)
                        .orElse(true)
                && "redis"
                        .equalsIgnoreCase(
                                settings.bind("spring.cache.type", String.class).orElse("redis"))
                && settings.bind(CacheLintProperties.PREFIX + ".caches", Bindable.of(Map.class))
                        .isBound();
    }
}
