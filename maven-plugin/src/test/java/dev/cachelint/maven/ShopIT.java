package dev.cachelint.maven;

import static dev.cachelint.maven.Maven.V3_8;
import static dev.cachelint.maven.Maven.V3_9;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checking a reactor that was never built. */
class ShopIT {
    private Path shop;

    @BeforeEach
    void copyShop(@TempDir Path folder) throws Exception {
        shop = folder.resolve("my shop");
        Projects.copy(Projects.SAMPLES.resolve("shop"), shop);
    }

    @Test
    void theCommandLineShowsEveryModuleOnceBeforeItFails() throws Exception {
        Build build = V3_8.run(shop, "-T 3 cache-lint:help cache-lint:report cache-lint:check")
                .fails(
                        "cache-lint:baseline",
                        "Wrote target/cache-lint.html with 7 findings.",
                        "[ERROR] catalog/src/main/java/shop/catalog/ProductService.java:",
                        "see: common/src/main/java/shop/common/RedisStore.java:",
                        "Checked 12 files: 6 errors, 1 warning.",
                        "run mvn cache-lint:fix. To accept",
                        "use -Dcachelint.failOn=warning")
                .finds(Projects.expected(shop));
        assertThat(build.log()).doesNotContain("\033[1;31merror", "thread-safe");
        assertThat(shop.resolve("target/cache-lint.html")).content().contains("UnprefixedLockKey", "captcha:");
    }

    @Test
    void oneModuleSeesItsSiblingsWrappers() throws Exception {
        List<String> expected = Projects.expected(shop.resolve("catalog"));
        V3_9.run(shop, "-pl catalog cache-lint:report -Dcachelint.format=sarif cache-lint:check")
                .fails("Checked 3 files")
                .finds(expected);
        assertThat(shop.resolve("target/cache-lint.sarif"))
                .content()
                .contains("catalog/src/main/java/shop/catalog/ProductService.java")
                .doesNotContain("OrderService");
        V3_8.run(shop.resolve("catalog"), "cache-lint:check")
                .fails("see: ../common/src/main/java/shop/common/RedisStore.java:")
                .finds(expected);
    }

    @Test
    void inTheLifecycleEachModuleChecksItself() throws Exception {
        Build build =
                V3_9.run(shop, "-T 3 --fail-at-end process-sources").fails().finds(Projects.expected(shop));
        assertThat(build.log())
                .containsPattern("account \\.+ SUCCESS")
                .containsPattern("catalog \\.+ FAILURE")
                .containsPattern("checkout \\.+ FAILURE");
        V3_8.run(shop, "process-sources -Dcachelint.skip").passes("Skipped.").finds(List.of());
    }

    @Test
    void theOptionWinsOverTheSettingsFailingLevel() throws Exception {
        Files.writeString(
                shop.resolve("cache-lint.properties"),
                "fail-on = warning\ninclude = **/ProductService.java\nrule.FixedTtl = off\n");
        V3_8.run(shop, "cache-lint:check").fails("0 errors, 1 warning");
        V3_9.run(shop, "cache-lint:check -Dcachelint.failOn=error").passes("0 errors, 1 warning");
    }

    @Test
    void mistakesInOptionsAndSettingsAreNamed() throws Exception {
        V3_9.run(shop, "cache-lint:check -Dcachelint.failOn=warnings").fails("cachelint.failOn: ", "warnings");
        Files.writeString(shop.resolve("cache-lint.properties"), "rule.FixedTTl = off\n");
        V3_8.run(shop, "cache-lint:check").fails("cache-lint.properties:1: ", "FixedTtl");
    }

    @Test
    void anUnparsableFileIsNamedAndNeverPasses() throws Exception {
        Path broken = shop.resolve("catalog/src/main/java/shop/catalog/PriceWarmer.java");
        List<String> others = Projects.expected(shop).stream()
                .filter(finding -> !finding.startsWith("PriceWarmer"))
                .toList();
        Projects.replace(broken, "this.template = template;", "this.template = ;");

        V3_8.run(shop, "cache-lint:check -Dcachelint.failOn=never")
                .fails("PriceWarmer.java:17:", "The check is incomplete")
                .finds(others);
        V3_9.run(shop, "cache-lint:baseline").fails("PriceWarmer.java:17:", "The baseline is unchanged");
        assertThat(shop.resolve("cache-lint.baseline")).doesNotExist();
    }

    @Test
    void afterABaselineOnlyNewFindingsFail() throws Exception {
        V3_8.run(shop, "cache-lint:baseline cache-lint:check")
                .passes("cache-lint.baseline holds 7 findings: 7 added, 0 removed.", "(7 in the baseline)");

        Projects.replace(shop.resolve("catalog/src/main/java/shop/catalog/ReviewService.java"), "(42)", "(43)");
        V3_9.run(shop, "-pl catalog cache-lint:baseline -Dcachelint.prune cache-lint:check")
                .fails("holds 6 findings: 0 added, 1 removed.")
                .finds(List.of("ReviewService.java:24 SeededRandom"));

        Files.move(shop.resolve("checkout"), shop.resolveSibling("checkout"));
        Projects.replace(shop.resolve("pom.xml"), "<module>checkout</module>", "");
        V3_9.run(shop, "cache-lint:baseline process-sources").passes("holds 4 findings: 1 added, 3 removed.");
    }
}
