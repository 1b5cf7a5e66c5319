package dev.cachelint.benchmarks.guard;

import java.io.Serializable;

/** The cached value: about 150 bytes of JSON. */
public record Product(long id, String name, String description, int priceCents) implements Serializable {
    static Product of(long id) {
        return new Product(id, "Product " + id, "x".repeat(80), 1999);
    }
}
