package dev.cachelint.boot.cache;

import java.lang.reflect.Modifier;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.target.SingletonTargetSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.cache.interceptor.BeanFactoryCacheOperationSourceAdvisor;
import org.springframework.core.PriorityOrdered;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.transaction.ConfigurableTransactionManager;
import org.springframework.util.ClassUtils;

/** Fits the guard into the application's own beans, which keep their types and all their other behaviour. */
public final class GuardInstaller implements BeanPostProcessor, PriorityOrdered {
    private final ObjectProvider<Guards> guards;

    public GuardInstaller(ObjectProvider<Guards> guards) {
        if (!ClassUtils.isPresent(
                "org.springframework.transaction.TransactionExecutionListener",
                getClass().getClassLoader())) {
            throw new IllegalStateException("cache-lint.caches needs Spring Boot 3.2 or later");
        }
        this.guards = guards;
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String name) {
        if (bean instanceof BeanFactoryCacheOperationSourceAdvisor advisor
                && advisor.getAdvice() instanceof MethodInterceptor caching) {
            advisor.setAdvice(CachedCall.around(caching));
        } else if (bean instanceof ConfigurableTransactionManager transactions) {
            transactions.addListener(new TransactionStarts());
        } else if (bean instanceof RedisCacheManager manager) {
            return withCaches(manager, guards.getObject().guard(manager, name));
        }
        return bean;
    }

    // Advisors are made while the ordinary post-processors still are.
    @Override
    public int getOrder() {
        return LOWEST_PRECEDENCE;
    }

    private static Object withCaches(RedisCacheManager manager, @Nullable ManagerGuard guard) {
        if (guard == null) {
            return manager;
        }
        var proxy = new ProxyFactory();
        proxy.setTargetSource(new SingletonTargetSource(manager) {
            // A final class, as Kotlin's are, is stood in for by its parent.
            @Override
            public Class<?> getTargetClass() {
                Class<?> type = manager.getClass();
                return Modifier.isFinal(type.getModifiers()) ? type.getSuperclass() : type;
            }
        });
        proxy.setProxyTargetClass(true);
        proxy.addAdvice(guard);
        return proxy.getProxy(manager.getClass().getClassLoader());
    }
}
