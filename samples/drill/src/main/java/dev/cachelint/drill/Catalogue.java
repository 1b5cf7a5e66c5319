package dev.cachelint.drill;

import java.sql.SQLException;

/** A shop's cached view of its products. */
interface Catalogue extends AutoCloseable {
    /** Caches every product, as fast as it can. */
    void fill() throws SQLException;

    String productName(int id) throws SQLException;

    @Override
    default void close() {}
}
