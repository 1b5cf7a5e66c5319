package dev.cachelint.boot.cache;

import dev.cachelint.boot.settings.CachePlan;
import dev.cachelint.guard.GuardedCache;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.cache.interceptor.CacheOperation;
import org.springframework.cache.interceptor.CacheOperationSource;
import org.springframework.util.ReflectionUtils;

/** Compares the names in the settings with those that the application uses, since a manager makes any that it is asked for. */
final class NameCheck {
    private static final Logger LOG = System.getLogger(GuardedCache.class.getName());

    private final Set<String> used = new TreeSet<>();

    void addDeclared(Collection<String> names) {
        used.addAll(names);
    }

    void addAnnotated(Class<?> type, CacheOperationSource annotations) {
        for (Method method : ReflectionUtils.getUniqueDeclaredMethods(type)) {
            Collection<CacheOperation> operations = annotations.getCacheOperations(method, type);
            if (operations != null) {
                operations.forEach(operation -> used.addAll(operation.getCacheNames()));
            }
        }
    }

    /** Throws for a name that binding has mangled. Any other may be used through the manager, and gets a warning. */
    void check(Map<String, CachePlan> plans) {
        plans.forEach((name, plan) -> {
            if (used.contains(name)) {
                return;
            }
            for (String other : used) {
                if (!plans.containsKey(other) && lettersOf(other).equals(lettersOf(name))) {
                    throw new InvalidConfigurationPropertyValueException(
                            plan.prefix(),
                            name,
                            "The application calls this cache \"" + other + "\": write cache-lint.caches[" + other
                                    + "]");
                }
            }
            LOG.log(Level.WARNING, plan.prefix() + " names a cache that no annotation does. They name " + used);
        });
    }

    private static String lettersOf(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
    }
}
