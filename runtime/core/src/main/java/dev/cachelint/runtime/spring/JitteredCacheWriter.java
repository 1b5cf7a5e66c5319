package dev.cachelint.runtime.spring;

import static java.util.Objects.requireNonNull;

import dev.cachelint.runtime.Ttl;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.cache.RedisCacheWriter;

/**
 * Gives each entry of a Spring {@code RedisCache} its own lifetime by decorating the cache writer. It works from Spring
 * Data Redis 2.7, which has no {@code TtlFunction}, to 4. The caches keep their {@code entryTtl(Duration)} as the base,
 * and one that never expires its entries stays so.
 */
public final class JitteredCacheWriter {
    private static final Duration SHORTEST = Duration.ofMillis(1);

    private JitteredCacheWriter() {}

    /**
     * Returns a writer that draws from {@link Ttl#atMost(Duration)} of the configured TTL in the named caches. All
     * others, such as caches of tokens, keep their exact TTL.
     */
    public static RedisCacheWriter of(RedisCacheWriter writer, String cache, String... moreCaches) {
        Set<String> spread = new HashSet<>(Arrays.asList(moreCaches));
        spread.add(requireNonNull(cache, "cache"));
        return of(
                writer, (name, configured) -> spread.contains(name) ? Ttl.atMost(configured) : Ttl.exactly(configured));
    }

    /**
     * Returns a writer that draws each entry's TTL from a policy of your choice.
     *
     * @param policy is given the cache's name and its configured TTL, for each write
     */
    public static RedisCacheWriter of(RedisCacheWriter writer, BiFunction<String, Duration, Ttl> policy) {
        // A proxy, because each version adds methods to the interface, and their defaults would bypass the writer's
        // own.
        return (RedisCacheWriter) Proxy.newProxyInstance(
                RedisCacheWriter.class.getClassLoader(),
                new Class<?>[] {RedisCacheWriter.class},
                new Jitter(requireNonNull(writer, "writer"), requireNonNull(policy, "policy")));
    }

    private static final class Jitter implements InvocationHandler {
        private final RedisCacheWriter writer;
        private final BiFunction<String, Duration, Ttl> policy;

        Jitter(RedisCacheWriter writer, BiFunction<String, Duration, Ttl> policy) {
            this.writer = writer;
            this.policy = policy;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments) throws Throwable {
            if (arguments != null) {
                if (method.getName().equals("equals")) {
                    return proxy == arguments[0];
                }
                // Every method that takes a TTL takes the cache's name first.
                for (int i = 1; i < arguments.length; i++) {
                    if (arguments[i] instanceof Duration && SHORTEST.compareTo((Duration) arguments[i]) <= 0) {
                        arguments[i] = policy.apply((String) arguments[0], (Duration) arguments[i])
                                .next();
                    }
                }
            }
            try {
                Object result = method.invoke(writer, arguments);
                return result instanceof RedisCacheWriter ? of((RedisCacheWriter) result, policy) : result;
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
}
