package shop.catalog;

public interface Database {
    String findProduct(long id);

    String findBrand(long id);

    String findReviews(long productId);
}
