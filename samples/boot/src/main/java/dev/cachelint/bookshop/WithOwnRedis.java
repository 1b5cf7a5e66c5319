package dev.cachelint.bookshop;

import dev.cachelint.runtime.testing.RedisServer;
import java.util.Map;
import org.springframework.boot.SpringApplication;

/** Starts the bookshop on a Redis of its own, which you can kill to see the guard serve through it. */
public final class WithOwnRedis {
    private WithOwnRedis() {}

    public static void main(String[] arguments) {
        RedisServer redis = RedisServer.start();
        System.out.println("To stop Redis: redis-cli -p " + redis.port() + " shutdown");
        var bookshop = new SpringApplication(Bookshop.class);
        bookshop.setDefaultProperties(
                Map.of("spring.data.redis.host", RedisServer.HOST, "spring.data.redis.port", redis.port()));
        bookshop.run(arguments);
    }
}
