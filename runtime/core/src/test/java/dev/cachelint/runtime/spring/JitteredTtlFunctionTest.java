package dev.cachelint.runtime.spring;

import static org.springframework.data.redis.cache.RedisCacheConfiguration.defaultCacheConfig;

import dev.cachelint.runtime.Ttl;
import org.junit.jupiter.api.Test;

class JitteredTtlFunctionTest extends SpringCacheFixture {
    @Test
    void jittersEveryKindOfWrite() {
        assertEveryKindOfWriteIsJittered(cache(
                "products", plainWriter, defaultCacheConfig().entryTtl(JitteredTtlFunction.of(Ttl.atMost(BASE)))));
    }
}
