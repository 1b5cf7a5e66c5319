package dev.cachelint.maven;

import static dev.cachelint.maven.Projects.SAMPLES;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shop, mended by the tool or by hand, against a real Redis. */
class FixedShopIT {
    private static final int CUSTOMERS = 100;

    @TempDir
    Path shop;

    @Test
    void fixSpreadsTheCachesAndLeavesTheDeadlines() throws Exception {
        Projects.copy(SAMPLES.resolve("shop"), shop);
        Maven.V3_8.run(shop, "compile -Dcachelint.failOn=never").passes();
        Writes before = Writes.of(shop);
        assertThat(before.seconds("product:")).containsOnly(3600.0);
        assertThat(before.seconds("price:")).containsOnly(1800.0);
        assertThat(before.seconds("reviews:").stream().distinct()).hasSize(1);
        assertDeadlines(before);

        Maven.V3_9
                .run(shop, "-T 3 cache-lint:fix compile -Dcachelint.failOn=never")
                .passes();
        Writes after = Writes.of(shop);
        assertCachesSpread(after);
        assertDeadlines(after);
        assertThat(after.commands()).noneMatch(command -> command.get(0).equalsIgnoreCase("expire"));

        Build again = Maven.V3_8.run(shop, "cache-lint:fix cache-lint:check").fails("1 error, 0 warnings");
        assertThat(again.log())
                .contains("skipped UnprefixedLockKey, for review")
                .doesNotContain(": fixed ");
    }

    @Test
    void theCorrectedTwinPassesAndBehavesTheSame() throws Exception {
        Projects.copy(SAMPLES.resolve("shop-corrected"), shop);
        Maven.V3_9
                .run(shop, "compile -Dcachelint.failOn=warning")
                .passes("no findings")
                .finds(List.of());
        Writes writes = Writes.of(shop);
        assertCachesSpread(writes);
        assertDeadlines(writes);
    }

    @Test
    void theTwinDiffersOnlyWhereTheShopHasFaults() throws Exception {
        Path faulty = SAMPLES.resolve("shop");
        for (Path file : Projects.files(faulty)) {
            String text = Files.readString(faulty.resolve(file));
            if (file.toString().matches(".*(\\.java|pom\\.xml)") && !text.contains("// expect:")) {
                assertThat(SAMPLES.resolve("shop-corrected").resolve(file)).hasContent(text);
            }
        }
    }

    @Test
    void aDryRunWritesThePatchThatFixWouldApply(@TempDir Path fixed) throws Exception {
        Path products = Path.of("catalog/src/main/java/shop/catalog/ProductService.java");
        Projects.copy(SAMPLES.resolve("shop"), shop);
        Projects.copy(SAMPLES.resolve("shop"), fixed);

        // Under -pl, the runtime library comes through a sibling that is in no repository.
        Maven.V3_8
                .run(shop, "-pl catalog cache-lint:fix -Dcachelint.dryRun")
                .passes("+++ b/" + products, "git apply target/cache-lint.patch");
        assertThat(shop.resolve(products)).hasSameBinaryContentAs(fixed.resolve(products));

        Process git = new ProcessBuilder("git", "apply", "target/cache-lint.patch")
                .directory(shop.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(git.getInputStream()).isEmpty();
        assertThat(git.waitFor()).isZero();
        Maven.V3_9.run(fixed, "-pl catalog cache-lint:fix").passes();
        assertThat(shop.resolve(products)).content().contains("Ttl.atMost");
        for (Path file : Projects.files(fixed)) {
            assertThat(shop.resolve(file)).hasSameBinaryContentAs(fixed.resolve(file));
        }
    }

    private static void assertCachesSpread(Writes writes) {
        assertSpread(writes.seconds("product:"), 2880, 3600);
        assertSpread(writes.seconds("price:"), 1440, 1800);
        assertSpread(writes.seconds("reviews:"), 3600, 4500);
        assertSpread(writes.seconds("shipping:"), 1800, 2400);
    }

    private static void assertSpread(List<Double> seconds, double least, double most) {
        double quarter = (most - least) / 4;
        assertThat(seconds)
                .hasSize(CUSTOMERS)
                .allMatch(ttl -> ttl >= least && ttl <= most)
                .anyMatch(ttl -> ttl < least + quarter)
                .anyMatch(ttl -> ttl > most - quarter);
    }

    private static void assertDeadlines(Writes writes) {
        assertThat(writes.seconds("captcha:")).hasSize(CUSTOMERS).containsOnly(300.0);
        assertThat(writes.seconds("token:")).hasSize(CUSTOMERS).containsOnly(3600.0);
        assertThat(writes.seconds("payment-token:")).hasSize(CUSTOMERS).containsOnly(900.0);
    }
}
