package dev.cachelint.drill;

import dev.cachelint.runtime.testing.RedisServer;
import java.sql.SQLException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import redis.clients.jedis.ConnectionPoolConfig;
import redis.clients.jedis.RedisClient;

/** One application under test, with its own request threads, Redis client and database. */
final class Shop implements AutoCloseable {
    // As many as Tomcat has by default.
    private static final int THREADS = 200;

    private final Recording recording;
    private final RedisClient redis;
    private final Database database;
    private final Catalogue catalogue;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

    Shop(Strategy strategy, Timeline timeline, RedisServer server, Recording recording) throws SQLException {
        this.recording = recording;
        var pool = new ConnectionPoolConfig();
        pool.setMaxTotal(THREADS);
        pool.setMaxIdle(THREADS);
        redis = RedisClient.builder()
                .hostAndPort(RedisServer.HOST, server.port())
                .poolConfig(pool)
                .build();
        database = new Database(recording);
        catalogue = strategy.open(redis, database, timeline);
    }

    void fill() throws SQLException {
        catalogue.fill();
    }

    /** Returns at once: like real users, the traffic does not slow down when the shop does. */
    void request(int id, long dueAt) {
        threads.execute(() -> {
            try {
                recording.request(dueAt, catalogue.productName(id).equals("Product " + (id + 1)));
            } catch (SQLException | RuntimeException e) {
                recording.request(dueAt, false);
            }
        });
    }

    /** Lets the waiting requests end first. */
    @Override
    public void close() throws InterruptedException {
        threads.shutdown();
        threads.awaitTermination(1, TimeUnit.MINUTES);
        catalogue.close();
        database.close();
        redis.close();
    }
}
