package shop;

import org.springframework.cache.annotation.Cacheable;

public class Catalog {
    private final Rows rows = id -> "row " + id;

    @Cacheable("products")
    public String product(long id) {
        return rows.selectById(id);
    }

    /** A deadline, which must keep its exact length. */
    @Cacheable("access_tokens")
    public String grant(long id) {
        return rows.selectById(id);
    }
}
