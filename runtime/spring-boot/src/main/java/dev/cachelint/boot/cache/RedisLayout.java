package dev.cachelint.boot.cache;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.cachelint.guard.Codec;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.data.redis.cache.RedisCache;
import org.springframework.data.redis.cache.RedisCacheConfiguration;
import org.springframework.data.redis.connection.ClusterSlotHashUtil;
import org.springframework.util.ReflectionUtils;

/**
 * Where and how a {@link RedisCache} keeps its entries. It asks the cache's own protected methods, so that prefixes,
 * converters, serializers and a subclass's changes all hold.
 */
final class RedisLayout implements Codec<Object> {
    private static final Method CREATE_KEY = method("createCacheKey", Object.class);
    private static final Method SERIALIZE_KEY = method("serializeCacheKey", String.class);
    private static final Method SERIALIZE_VALUE = method("serializeCacheValue", Object.class);
    private static final Method DESERIALIZE_VALUE = method("deserializeCacheValue", byte[].class);
    private static final Method PREPROCESS_VALUE = method("preProcessCacheValue", Object.class);

    private final RedisCache cache;

    RedisLayout(RedisCache cache) {
        this.cache = cache;
    }

    /** Returns the key in Redis. Its prefix may depend on the caller, as a tenant's does. */
    ByteBuffer key(Object key) {
        return ByteBuffer.wrap((byte[]) requireNonNull(call(SERIALIZE_KEY, call(CREATE_KEY, key))));
    }

    /** Returns what stands for a value in the cache, or null if that is a null which the cache does not allow. */
    @Nullable
    Object stored(@Nullable Object value) {
        return call(PREPROCESS_VALUE, value);
    }

    /** Returns the start of the guard's own keys. It begins as the cache's do, so that one ACL pattern covers both. */
    String namespace() {
        RedisCacheConfiguration settings = cache.getCacheConfiguration();
        String prefix;
        try {
            prefix = settings.usePrefix() ? settings.getKeyPrefixFor(cache.getName()) : cache.getName();
        } catch (RuntimeException needsACaller) {
            prefix = cache.getName();
        }
        return namespace(prefix);
    }

    static String namespace(String prefix) {
        return Stream.concat(Stream.of(prefix.split(":")).filter(word -> !word.isEmpty()), Stream.of("guard"))
                .map(word -> word.replaceAll("[^\\p{L}\\p{N}_.-]", "_"))
                .collect(Collectors.joining(":"));
    }

    @Override
    public byte[] encode(Object value) {
        return (byte[]) requireNonNull(call(SERIALIZE_VALUE, value));
    }

    @Override
    public @Nullable Object decode(byte[] bytes) {
        return call(DESERIALIZE_VALUE, bytes);
    }

    /** Returns a name that no other key has, with a hash tag that puts it in this key's Cluster slot. */
    static byte[] headerName(byte[] key) {
        String text = new String(key, ISO_8859_1);
        int open = text.indexOf('{');
        if (open >= 0 && text.indexOf('}', open) > open + 1) {
            return ("t" + text).getBytes(ISO_8859_1);
        }
        if (!text.isEmpty() && text.indexOf('}') < 0) {
            return ("{" + text + "}").getBytes(ISO_8859_1);
        }
        // As with the text of an empty map: no tag can hold such a key, so find a number with the same slot.
        int slot = ClusterSlotHashUtil.calculateSlot(key);
        int tag = 0;
        while (ClusterSlotHashUtil.calculateSlot(Integer.toString(tag).getBytes(ISO_8859_1)) != slot) {
            tag++;
        }
        return ("s{" + tag + "}" + text).getBytes(ISO_8859_1);
    }

    private @Nullable Object call(Method method, @Nullable Object argument) {
        return ReflectionUtils.invokeMethod(method, cache, new @Nullable Object[] {argument});
    }

    private static Method method(String name, Class<?> parameter) {
        Method method = requireNonNull(ReflectionUtils.findMethod(RedisCache.class, name, parameter), name);
        ReflectionUtils.makeAccessible(method);
        return method;
    }
}
