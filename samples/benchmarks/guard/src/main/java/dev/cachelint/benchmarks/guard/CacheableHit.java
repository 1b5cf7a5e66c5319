package dev.cachelint.benchmarks.guard;

import dev.cachelint.runtime.testing.RedisServer;
import java.io.Serializable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * A {@code @Cacheable} hit on a hot key, in a guarded cache and in a plain one of the same Boot application. They take
 * turns as in a {@link Relay}. A record is shared; a bean is deserialized for each caller.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class CacheableHit {
    /** A product that its caller could change. */
    public static final class Bean implements Serializable {
        private static final long serialVersionUID = 1;

        public long id = 7;
        public String name = "Product 7";
        public String description = "x".repeat(80);
        public int priceCents = 1999;
    }

    /** The application. */
    @EnableAutoConfiguration
    @EnableCaching
    public static class Catalogue {
        @Cacheable("guarded")
        public Object guarded(boolean bean) {
            return bean ? new Bean() : Product.of(7);
        }

        @Cacheable("plain")
        public Object plain(boolean bean) {
            return guarded(bean);
        }
    }

    private RedisServer server;
    private ConfigurableApplicationContext application;
    private Catalogue catalogue;
    private boolean rivalsTurn;

    @Setup(Level.Trial)
    public void start() {
        server = RedisServer.start();
        application = SpringApplication.run(
                Catalogue.class,
                "--spring.data.redis.host=" + RedisServer.HOST,
                "--spring.data.redis.port=" + server.port(),
                "--spring.main.banner-mode=off",
                "--cache-lint.caches.guarded.ttl=1h");
        catalogue = application.getBean(Catalogue.class);
    }

    @TearDown(Level.Iteration)
    public void handOver() {
        rivalsTurn = !rivalsTurn;
    }

    @TearDown(Level.Trial)
    public void stop() {
        application.close();
        server.close();
    }

    @Benchmark
    public Object cacheableRecord() {
        return rivalsTurn ? catalogue.plain(false) : catalogue.guarded(false);
    }

    @Benchmark
    public Object cacheableBean() {
        return rivalsTurn ? catalogue.plain(true) : catalogue.guarded(true);
    }
}
