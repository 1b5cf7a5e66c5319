package dev.cachelint.runtime.jedis;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.UnifiedJedis;
import redis.clients.jedis.executors.DefaultCommandExecutor;

/** Tells whether a client sends a command again after a broken connection, as a Cluster client does. */
final class JedisRetries {
    // The client has no getter for its executor.
    private static final @Nullable Field EXECUTOR = executorField();

    private JedisRetries() {}

    /** In doubt it says yes, which costs a release one more round trip. */
    static boolean arePossible(UnifiedJedis jedis) {
        try {
            return EXECUTOR == null || !(EXECUTOR.get(jedis) instanceof DefaultCommandExecutor);
        } catch (IllegalAccessException e) {
            return true;
        }
    }

    private static @Nullable Field executorField() {
        try {
            Field field = UnifiedJedis.class.getDeclaredField("executor");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException | RuntimeException hidden) {
            return null;
        }
    }
}
