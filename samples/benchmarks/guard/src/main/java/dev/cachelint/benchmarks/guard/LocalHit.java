package dev.cachelint.benchmarks.guard;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.cachelint.guard.GuardedCache;
import dev.cachelint.guard.LettucePort;
import dev.cachelint.runtime.caffeine.JitteredExpiry;
import dev.cachelint.runtime.testing.RedisServer;
import io.lettuce.core.RedisClient;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.infra.Blackhole;

/** A local hit, against {@code getIfPresent} of a Caffeine cache with the same bound and per-entry expiry. */
public class LocalHit extends Relay {
    private static final int SIZE = 10_000;

    private final Cache<Long, Product> caffeine = Caffeine.newBuilder()
            .maximumSize(SIZE)
            .expireAfter(JitteredExpiry.<Long, Product>afterWrite(HOUR))
            .build();

    @Override
    GuardedCache<Long, Product> prepare(RedisServer server) {
        Stream.of(IDS).forEach(id -> caffeine.put(id, Product.of(id)));
        RedisClient client = RedisClient.create(server.uri());
        toClose.push(client);
        return builder().localTier(SIZE, HOUR).build(LettucePort.of(client.connect()), Product::of);
    }

    @Override
    void verify() {
        if (guarded.stats().redisHits() > 0) {
            throw new IllegalStateException("Some reads went to Redis");
        }
    }

    @Benchmark
    @OperationsPerInvocation(1024)
    public void local(Blackhole sink) {
        if (rivalsTurn) {
            for (Long id : IDS) {
                sink.consume(caffeine.getIfPresent(id));
            }
        } else {
            for (Long id : IDS) {
                sink.consume(guarded.get(id).value().orElseThrow());
            }
        }
    }
}
