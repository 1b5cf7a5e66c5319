package dev.cachelint.boot.cache;

import dev.cachelint.boot.settings.CachePlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanNameAware;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.cache.CacheManager;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.context.SmartLifecycle;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;

/** An application's guards: makes them, and stops them after the beans that use them and before the Redis client. */
public final class Guards implements SmartInitializingSingleton, SmartLifecycle, DisposableBean, BeanNameAware {
    private final ConfigurableListableBeanFactory beans;
    private final Map<String, CachePlan> plans;
    private final List<Guard> guards = new CopyOnWriteArrayList<>();
    private final Set<String> found = ConcurrentHashMap.newKeySet();
    private final NameCheck names = new NameCheck();
    private String beanName = "";
    private volatile boolean running;

    public Guards(Map<String, CachePlan> plans, ConfigurableListableBeanFactory beans) {
        this.beans = beans;
        this.plans = plans;
    }

    public List<Guard> all() {
        return List.copyOf(guards);
    }

    /** Returns what guards a manager's caches, or null if it has none that the settings name. */
    @Nullable
    ManagerGuard guard(RedisCacheManager manager, String managerName) {
        beans.registerDependentBean(beanName, managerName);
        names.addDeclared(manager.getCacheNames());
        var guard = new ManagerGuard(plans, () -> beans.getBean(RedisConnectionFactory.class), this::add);
        List<String> own = plans.keySet().stream()
                .filter(name -> guard.prepare(manager, name))
                .toList();
        found.addAll(own);
        return own.isEmpty() ? null : guard;
    }

    private synchronized void add(Guard guard) {
        guards.stream().filter(other -> other.name().equals(guard.name())).forEach(guard::pairWith);
        guards.add(guard);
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
            if (!found.contains(name)) {
                throw new InvalidConfigurationPropertyValueException(
                        plan.prefix(),
                        name,
                        "No RedisCacheManager bean has this cache. One inside another manager must be a bean too");
            }
        });
        for (String name : beans.getSingletonNames()) {
            Object bean = beans.getSingleton(name);
            if (bean instanceof RedisConnectionFactory) {
                beans.registerDependentBean(name, beanName);
            } else if (bean instanceof Advised proxy
                    && Stream.of(proxy.getAdvisors())
                            .anyMatch(BeanFactoryCacheOperationSourceAdvisor.class::isInstance)) {
                beans.registerDependentBean(beanName, name);
                beans.getBeanProvider(CacheOperationSource.class)
                        .forEach(source -> names.addAnnotated(AopUtils.getTargetClass(bean), source));
            }
        }
        names.check(plans);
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
}
