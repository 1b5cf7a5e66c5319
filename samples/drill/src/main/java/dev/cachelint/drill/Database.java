package dev.cachelint.drill;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** An H2 database of products behind a small pool. Each query holds its connection as long as a costly one would. */
final class Database implements AutoCloseable {
    static final int PRODUCTS = 1_000;
    static final int CONNECTIONS = 4;
    static final int QUERY_MILLIS = 10;
    static final int QUERIES_A_SECOND = CONNECTIONS * 1000 / QUERY_MILLIS;

    private final HikariDataSource pool;
    private final Recording recording;

    Database(Recording recording) throws SQLException {
        this.recording = recording;
        var config = new HikariConfig();
        config.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID());
        config.setMaximumPoolSize(CONNECTIONS);
        config.setConnectionTimeout(250);
        pool = new HikariDataSource(config);
        try (Connection connection = pool.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE ALIAS SLEEP FOR 'java.lang.Thread.sleep(long)'");
            statement.execute("CREATE TABLE product (id INT PRIMARY KEY, name VARCHAR)"
                    + " AS SELECT x - 1, 'Product ' || x FROM SYSTEM_RANGE(1, " + PRODUCTS + ")");
        }
    }

    String productName(int id) throws SQLException {
        recording.query();
        try (Connection connection = pool.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("SELECT name, SLEEP(?) FROM product WHERE id = ?")) {
            // Queries are free before the drill starts, so that all keys are cached at once, as by a bulk load.
            query.setLong(1, recording.hasStarted() ? QUERY_MILLIS : 0);
            query.setInt(2, id);
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? row.getString(1) : null;
            }
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
