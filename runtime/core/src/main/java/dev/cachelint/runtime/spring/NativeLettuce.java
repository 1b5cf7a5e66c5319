package dev.cachelint.runtime.spring;

import dev.cachelint.runtime.RedisPort;
import dev.cachelint.runtime.lettuce.LettuceAdapter;
import io.lettuce.core.AbstractRedisAsyncCommands;
import io.lettuce.core.api.StatefulConnection;
import io.lettuce.core.codec.ByteArrayCodec;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.support.PersistenceExceptionTranslator;
import org.springframework.data.redis.connection.RedisConnection;

/** Reaches the Lettuce connection inside Spring's. A class of its own, since Lettuce may be absent. */
final class NativeLettuce {
    private NativeLettuce() {}

    @SuppressWarnings("unchecked") // Spring opens its connections with the codec for bytes.
    static <T extends @Nullable Object> T call(
            RedisConnection connection, PersistenceExceptionTranslator translator, Function<RedisPort, T> command) {
        StatefulConnection<byte[], byte[]> lettuce =
                ((AbstractRedisAsyncCommands<byte[], byte[]>) connection.getNativeConnection()).getConnection();
        try {
            return command.apply(LettuceAdapter.of(lettuce, ByteArrayCodec.INSTANCE));
        } catch (RuntimeException e) {
            DataAccessException translated = translator.translateExceptionIfPossible(e);
            throw translated == null ? e : translated;
        }
    }
}
