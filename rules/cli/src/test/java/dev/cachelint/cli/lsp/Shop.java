package dev.cachelint.cli.lsp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The sources that the editor's tests work on. */
final class Shop {
    /** A POM that makes a fix with the runtime library safe. */
    static final String HAS_RUNTIME = "<project><dependencies><dependency><artifactId>cache-lint-runtime</artifactId>"
            + "</dependency></dependencies></project>";

    static final String WRAPPER = """
            package shop;

            import redis.clients.jedis.Jedis;

            class Store {
                Jedis jedis;

                void put(String key, String value, long seconds) {
                    jedis.setex(key, seconds, value);
                }
            }
            """;

    /** A FixedTtl on line 4, counting from 0. */
    static final String CALLER = """
            package shop;

            class Prices {
                void keep(Store store, long id, String price) {
                    store.put("price:" + id, price, 3600);
                }
            }
            """;

    static final int PRODUCTS_LINE = 11;

    /** A FixedTtl with a safe fix, behind a character that takes two UTF-16 units and four bytes. */
    static final String PRODUCTS = """
            package shop;

            import org.springframework.data.redis.core.StringRedisTemplate;

            class Products {
                StringRedisTemplate redis;

                String find(long id, Rows database) {
                    String product = redis.opsForValue().get("商品😀:" + id);
                    if (product == null) {
                        product = database.findById(id);
                        redis.opsForValue().set("商品😀:" + id, product, java.time.Duration.ofHours(1));
                    }
                    return product;
                }
            }
            """;

    static final String PRODUCTS_FIXED = PRODUCTS.replace("import org", "import dev.cachelint.runtime.Ttl;\nimport org")
            .replace("java.time.Duration.ofHours(1)", "Ttl.atMost(java.time.Duration.ofHours(1)).next()");

    private Shop() {}

    static Path source(Path root, String name, String text) throws IOException {
        Path folder = Files.createDirectories(root.resolve("src/main/java/shop"));
        return Files.writeString(folder.resolve(name + ".java"), text);
    }
}
