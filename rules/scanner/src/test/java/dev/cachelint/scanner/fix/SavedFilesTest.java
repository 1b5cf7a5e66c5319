package dev.cachelint.scanner.fix;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** However a file was saved, fixing it gives the clean file's fix, saved in the same way. */
class SavedFilesTest {
    private static final String BEFORE = """
        /* @ */
        package shop;

        import java.util.concurrent.TimeUnit; // @
        import org.springframework.data.redis.core.StringRedisTemplate;

        class Products {
            StringRedisTemplate redis;
            Rows rows;

            void load(long id) {
                String note = "@"; // @
                if (redis.opsForValue().get("product:" + id) == null) {
                    /* @ */ redis.opsForValue().set("product:" + id, rows.selectById(id) /* @ */);
                    redis.expire("product:" + id, 1, TimeUnit.DAYS);
                }
            }

            void put(String key, long seconds) {
                redis.opsForValue().set(key, "@");
                if (seconds > 0) {
                    redis.expire(key, seconds, TimeUnit.SECONDS);
                }
            }
        }""";

    private static final String AFTER = """
        /* @ */
        package shop;

        import java.time.Duration;
        import java.util.concurrent.TimeUnit; // @
        import dev.cachelint.runtime.Ttl;
        import org.springframework.data.redis.core.StringRedisTemplate;

        class Products {
            StringRedisTemplate redis;
            Rows rows;

            void load(long id) {
                String note = "@"; // @
                if (redis.opsForValue().get("product:" + id) == null) {
                    /* @ */ redis.opsForValue().set("product:" + id, rows.selectById(id), \
        Ttl.atMost(Duration.ofDays(1)).nextSeconds(), TimeUnit.SECONDS) /* @ */;
                }
            }

            void put(String key, long seconds) {
                if (seconds > 0) {
                    redis.opsForValue().set(key, "@", seconds, TimeUnit.SECONDS);
                } else {
                    redis.opsForValue().set(key, "@");
                }
            }
        }""";

    record Habits(Charset encoding, boolean mark, String newLine, boolean endsInNewLine, String indent, String words) {
        byte[] save(String text) {
            String laidOut =
                    (text + (endsInNewLine ? "\n" : "")).replace("    ", indent).replace("\n", newLine);
            return ((mark ? "\uFEFF" : "") + laidOut.replace("@", words)).getBytes(encoding);
        }
    }

    @Provide
    Arbitrary<Habits> habits() {
        return Arbitraries.of("UTF-8", "GBK", "GB18030", "Shift_JIS", "ISO-8859-1", "UTF-16LE", "UTF-16BE")
                .map(Charset::forName)
                .flatMap(encoding -> Combinators.combine(
                                Arbitraries.of(false, encoding.name().startsWith("UTF")),
                                Arbitraries.of("\n", "\r\n", "\r"),
                                Arbitraries.of(true, false),
                                Arbitraries.of("    ", "  ", "\t"),
                                Arbitraries.of("a", " ", "é", "表", "商品", "😀", "𠮷", "\u2028", "\u0085", "\f")
                                        .filter(encoding.newEncoder()::canEncode)
                                        .list()
                                        .ofMaxSize(6)
                                        .map(parts -> String.join("", parts)))
                        .as((mark, newLine, ends, indent, words) ->
                                new Habits(encoding, mark, newLine, ends, indent, words)));
    }

    @Property(seed = "20260105", tries = 60)
    void bytesOutsideTheEditsStay(@ForAll("habits") Habits habits) throws Exception {
        Path root = Files.createTempDirectory("cache-lint");
        Shop shop = new Shop(root).settings("dependencies = runtime\nencoding = " + habits.encoding());
        Path file = shop.write("Products.java", habits.save(BEFORE));
        try {
            shop.gitApply(Fixer.SAFE.dryRun(shop.open()).diff(root));
            assertThat(Files.readAllBytes(file)).as("patched").isEqualTo(habits.save(AFTER));

            shop.write("Products.java", habits.save(BEFORE));
            assertThat(Fixer.SAFE.apply(shop.open()).applied()).hasSize(3);
            assertThat(Files.readAllBytes(file)).as("fixed").isEqualTo(habits.save(AFTER));
            assertThat(Fixer.SAFE.apply(shop.open()).changes()).isEmpty();
        } finally {
            Files.delete(file);
            Files.delete(root.resolve("cache-lint.properties"));
            Files.delete(root);
        }
    }
}
