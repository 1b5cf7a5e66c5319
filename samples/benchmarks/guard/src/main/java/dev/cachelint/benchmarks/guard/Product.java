package dev.cachelint.benchmarks.guard;

/** The cached value: about 150 bytes of JSON. */
public record Product(long id, String name, String description, int priceCents) {
    static Product of(long id) {
        return new Product(id, "Product " + id, "x".repeat(80), 1999);
    }
}
