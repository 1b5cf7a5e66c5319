package dev.cachelint.guard;

import com.zaxxer.hikari.HikariDataSource;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** A real database behind a pool, whose transactions read from a snapshot, as MySQL's do by default. */
final class Shop implements Loader<String, String>, AutoCloseable {
    final HikariDataSource pool = new HikariDataSource();
    final JdbcTemplate jdbc = new JdbcTemplate(pool);
    final TransactionTemplate transaction = new TransactionTemplate(new DataSourceTransactionManager(pool));

    Shop(int connections, String price) {
        pool.setJdbcUrl("jdbc:h2:mem:" + UUID.randomUUID() + ";LOCK_TIMEOUT=60000");
        pool.setMaximumPoolSize(connections);
        // Longer than any test, so that a deadlock fails it.
        pool.setConnectionTimeout(600_000);
        transaction.setIsolationLevel(TransactionDefinition.ISOLATION_REPEATABLE_READ);
        jdbc.execute("create table product(id int primary key, price varchar) as select x, '" + price
                + "' from system_range(0, 99)");
    }

    void setPrice(String key, String price) {
        jdbc.update("update product set price = ? where id = ?", price, key);
    }

    void takeSnapshot() {
        jdbc.queryForList("select * from product");
    }

    @Override
    public String load(String key) {
        return jdbc.queryForObject("select price from product where id = ?", String.class, key);
    }

    @Override
    public void close() {
        pool.close();
    }
}
