package dev.cachelint.boot.cache;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cachelint.boot.settings.CachePlan;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.AopUtils;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.cache.transaction.TransactionAwareCacheDecorator;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheManager;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.util.ReflectionUtils;

/**
 * Guards what one manager's {@code getCache} returns. The manager is asked each time, since it may give each tenant a
 * cache of its own. Those share one guard, in which their whole Redis keys keep them apart.
 */
final class ManagerGuard implements MethodInterceptor {
    // What the guard does in place of the cache. A subclass's version of one would be passed over.
    private static final Set<String> OPERATIONS =
            Set.of("get", "lookup", "retrieve", "put", "putIfAbsent", "evict", "evictIfPresent", "clear", "invalidate");

    /** Caches can share a guard if they keep their values alike, in the same Redis. */
    private record Kind(String name, Class<?> type, Object serializer, RedisConnectionFactory connections) {}

    private final Map<String, CachePlan> plans;
    private final Supplier<RedisConnectionFactory> mainConnections;
    private final Consumer<Guard> onNewGuard;
    private final Map<String, String> namespaces = new HashMap<>();
    private final Map<Kind, Guard> guards = new HashMap<>();
    private final Map<RedisCache, GuardedRedisCache> guarded = Caffeine.newBuilder()
            .weakKeys()
            .maximumSize(10_000)
            .<RedisCache, GuardedRedisCache>build()
            .asMap();

    ManagerGuard(
            Map<String, CachePlan> plans,
            Supplier<RedisConnectionFactory> mainConnections,
            Consumer<Guard> onNewGuard) {
        this.plans = plans;
        this.mainConnections = mainConnections;
        this.onNewGuard = onNewGuard;
    }

    /** Guards a cache at start-up, and returns false if the manager has no such cache. */
    boolean prepare(RedisCacheManager manager, String name) {
        RedisCache cache;
        try {
            cache = redisCacheIn(manager.getCache(name));
        } catch (RuntimeException needsACaller) {
            return true;
        }
        if (cache != null) {
            synchronized (this) {
                // Only now: every instance must come to the same one, whoever calls it first.
                namespaces.put(name, new RedisLayout(cache).namespace());
            }
            guard(name, cache);
        }
        return cache != null;
    }

    @Override
    public @Nullable Object invoke(MethodInvocation call) throws Throwable {
        Object result = call.proceed();
        RedisCache cache = call.getMethod().getName().equals("getCache") ? redisCacheIn(result) : null;
        if (cache == null) {
            return result;
        }
        String name =
                call.getArguments()[0] instanceof String asked && plans.containsKey(asked) ? asked : cache.getName();
        return plans.containsKey(name) ? guard(name, cache) : result;
    }

    private GuardedRedisCache guard(String name, RedisCache cache) {
        GuardedRedisCache known = guarded.get(cache);
        return known != null ? known : newGuarded(name, cache);
    }

    private synchronized GuardedRedisCache newGuarded(String name, RedisCache cache) {
        CachePlan plan = requireNonNull(plans.get(name));
        refuseOwnOperations(cache, plan);
        var layout = new RedisLayout(cache);
        var kind = new Kind(
                name,
                cache.getClass(),
                cache.getCacheConfiguration().getValueSerializationPair(),
                connectionsOf(cache));
        refuseRouting(kind.connections(), plan);
        Guard guard = guards.computeIfAbsent(kind, unused -> {
            var made = new Guard(
                    name, namespaces.getOrDefault(name, RedisLayout.namespace(name)), layout, kind.connections(), plan);
            onNewGuard.accept(made);
            return made;
        });
        return guarded.computeIfAbsent(cache, unused -> new GuardedRedisCache(cache, layout, guard));
    }

    // The guard waits for commits itself.
    private static @Nullable RedisCache redisCacheIn(@Nullable Object cache) {
        Object target = cache instanceof TransactionAwareCacheDecorator decorator ? decorator.getTargetCache() : cache;
        return target instanceof RedisCache redis ? redis : null;
    }

    private static void refuseOwnOperations(RedisCache cache, CachePlan plan) {
        for (Class<?> type = cache.getClass(); type != RedisCache.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (OPERATIONS.contains(method.getName())
                        && ReflectionUtils.findMethod(RedisCache.class, method.getName(), method.getParameterTypes())
                                != null) {
                    throw new InvalidConfigurationPropertyValueException(
                            plan.prefix(),
                            cache.getName(),
                            type.getName() + " overrides " + method.getName() + ", which the guard would pass over");
                }
            }
        }
    }

    // The guard calls Redis from its own threads, and its local tier knows only keys.
    private static void refuseRouting(RedisConnectionFactory connections, CachePlan plan) {
        Class<?> type = AopUtils.getTargetClass(connections);
        String owner = requireNonNull(ReflectionUtils.findMethod(type, "getConnection"))
                .getDeclaringClass()
                .getName();
        boolean known = owner.startsWith("org.springframework.data.redis.connection.lettuce.")
                || owner.startsWith("org.springframework.data.redis.connection.jedis.");
        boolean fixed = !(connections instanceof Advised proxy)
                || proxy.getTargetSource().isStatic();
        if (!(known && fixed) && !plan.hasOneRedis()) {
            throw new InvalidConfigurationPropertyValueException(
                    plan.prefix(),
                    type.getName(),
                    "This connection factory may choose a Redis by its caller, and the guard would mix their values. If it never does, set "
                            + plan.prefix() + ".one-redis=true");
        }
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
        return mainConnections.get();
    }
}
