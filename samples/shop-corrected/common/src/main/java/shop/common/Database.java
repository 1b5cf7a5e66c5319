package shop.common;

import java.util.List;

/** The slow store behind the caches. Rows are JSON. */
public interface Database {
    List<Long> findBestsellerIds();

    String findProduct(long productId);

    String findPrice(long productId);

    String findReviews(long productId);

    String findBanners();

    String findShippingRates(String postcode);

    void reserveStock(long productId);
}
