package dev.cachelint.errorprone;

import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;

/** A class with two faults, for tests of what surrounds the analysis. */
final class Products {
    static final String PATH = "src/main/java/shop/Products.java";
    static final String TEXT = """
        package shop;

        import java.util.Random;
        import redis.clients.jedis.Jedis;

        class Products {
            void store(Jedis jedis, long id, String json) {
                jedis.setex("product:" + id, 3600, json);
            }

            int pick() {
                return new Random(42).nextInt(10);
            }
        }
        """;
    static final Hit FIXED_TTL = new Hit(PATH, 8, "FixedTtl");
    static final Hit SEEDED_RANDOM = new Hit(PATH, 12, "SeededRandom");

    private Products() {}

    static Workspace in(Path folder) {
        return new Workspace(folder).write(PATH, TEXT);
    }
}
