package dev.cachelint.boot.cache;

import dev.cachelint.boot.settings.CacheLintProperties;
import dev.cachelint.boot.settings.CachePlan;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.springframework.aop.framework.Advised;
import org.springframework.beans.factory.BeanNameAware;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.context.SmartLifecycle;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ReflectionUtils;

/** An application's guards: makes them, and stops them after the beans that use them and before the Redis client. */
public final class Guards implements SmartInitializingSingleton, SmartLifecycle, DisposableBean, BeanNameAware {
    private final ConfigurableListableBeanFactory beans;
    private final Map<String, CachePlan> plans;
    private final List<Guard> guards = new CopyOnWriteArrayList<>();
    private String beanName = "";
    private volatile boolean running;

    public Guards(CacheLintProperties properties, ConfigurableListableBeanFactory beans) {
        this.beans = beans;
        plans = CachePlan.of(properties);
    }

    public List<Guard> all() {
        return List.copyOf(guards);
    }

    /** Returns a guarded cache in place of each of a manager's that is named in the settings. */
    Map<String, Cache> guard(RedisCacheManager manager, String managerName) {
        beans.registerDependentBean(beanName, managerName);
        Map<String, Cache> guarded = new HashMap<>();
        plans.forEach((name, plan) -> {
            Cache cache = manager.getCache(name);
            // The guard waits for commits itself.
            Cache target =
                    cache instanceof TransactionAwareCacheDecorator decorator ? decorator.getTargetCache() : cache;
            if (target instanceof RedisCache original) {
                var layout = new RedisLayout(original);
                var guard = new Guard(name, layout, connectionsOf(original), plan);
                guards.add(guard);
                guarded.put(name, new GuardedRedisCache(original, layout, guard));
            }
        });
        return guarded;
    }

    @Override
    public void setBeanName(String name) {
        beanName = name;
    }

    @Override
    public void afterSingletonsInstantiated() {
        // Even where beans are lazy, a cache that would go unguarded must stop the start.
        beans.getBeansOfType(CacheManager.class);
        plans.forEach((name, plan) -> {
            if (guards.stream().noneMatch(guard -> guard.name().equals(name))) {
                throw new InvalidConfigurationPropertyValueException(
                        plan.prefix(), name, "No RedisCacheManager bean has this cache, so it cannot be guarded");
            }
        });
        for (String name : beans.getSingletonNames()) {
            Object bean = beans.getSingleton(name);
            if (guards.stream().anyMatch(guard -> guard.connections().equals(bean))) {
                beans.registerDependentBean(name, beanName);
            } else if (bean instanceof Advised proxy
                    && Stream.of(proxy.getAdvisors())
                            .anyMatch(BeanFactoryCacheOperationSourceAdvisor.class::isInstance)) {
                beans.registerDependentBean(beanName, name);
            }
        }
    }

    @Override
    public void start() {
        guards.forEach(Guard::cache);
        running = true;
    }

    @Override
    public void stop() {
        running = false;
        guards.forEach(Guard::stop);
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    // That of the connection factories. Within it, the dependencies set the order.
    @Override
    public int getPhase() {
        return 0;
    }

    @Override
    public void destroy() {
        guards.forEach(Guard::destroy);
    }

    // The writer has no getter for it, and an application may have several.
    private RedisConnectionFactory connectionsOf(RedisCache cache) {
        Object writer = cache.getNativeCache();
        Field field = ReflectionUtils.findField(writer.getClass(), null, RedisConnectionFactory.class);
        if (field != null
                && field.trySetAccessible()
                && ReflectionUtils.getField(field, writer) instanceof RedisConnectionFactory own) {
            return own;
        }
        return beans.getBean(RedisConnectionFactory.class);
    }
}
