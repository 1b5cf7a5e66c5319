package shop.app;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import shop.common.Database;

/** A hundred made-up products. */
class SampleDatabase implements Database {
    private final Map<Long, Integer> reserved = new ConcurrentHashMap<>();

    @Override
    public List<Long> findBestsellerIds() {
        return LongStream.rangeClosed(1, 100).boxed().toList();
    }

    @Override
    public String findProduct(long productId) {
        return "{\"name\": \"Teapot no. " + productId + "\"}";
    }

    @Override
    public String findPrice(long productId) {
        return "{\"cents\": " + (1000 + 25 * productId) + "}";
    }

    @Override
    public String findReviews(long productId) {
        return "[{\"stars\": 5}]";
    }

    @Override
    public String findBanners() {
        return "[\"Winter sale\"]";
    }

    @Override
    public String findShippingRates(String postcode) {
        return "{\"standard\": 490}";
    }

    @Override
    public void reserveStock(long productId) {
        reserved.merge(productId, 1, Integer::sum);
    }
}
