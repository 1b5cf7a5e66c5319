package dev.cachelint.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.maven.Projects;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The released Gradle plugin, on the samples without their POMs. */
class GradleIT {
    private static final String UP_TO_DATE = ":cacheLintCheck UP-TO-DATE";
    private static final String PRODUCTS = "catalog/src/main/java/shop/catalog/ProductService.java";
    private static final String COUNTER = """
            package %s;

            import java.time.Duration;
            import org.springframework.data.redis.core.StringRedisTemplate;

            class Visits {
                void count(StringRedisTemplate redis, String user) {
                    redis.opsForValue().increment("rate:" + user);
                    redis.expire("rate:" + user, Duration.ofMinutes(1));
                }
            }
            """;

    @TempDir
    Path folder;

    private Path shop;

    @BeforeEach
    void copyShop() throws IOException {
        shop = Released.sample("shop", ".*gradle", folder);
    }

    @AfterAll
    static void stopDaemons() throws Exception {
        Gradle.stopDaemons();
    }

    @ParameterizedTest
    @EnumSource
    void aBuildFailsIsFixedAndPasses(Gradle gradle) throws Exception {
        String before = Files.readString(shop.resolve(PRODUCTS));
        gradle.run(shop, "cacheLintReport --format json cacheLintCheck")
                .fails("Checked 12 files: 6 errors, 1 warning.", "gradle cacheLintFix", "gradle cacheLintBaseline")
                .finds(Projects.expected(shop));
        assertThat(shop.resolve("build/reports/cache-lint/cache-lint.json"))
                .content()
                .contains(PRODUCTS);

        gradle.run(shop, "cacheLintFix --diff")
                .passes("+++ b/" + PRODUCTS, "git apply build/cache-lint/cache-lint.patch");
        assertThat(shop.resolve(PRODUCTS)).hasContent(before);

        gradle.run(shop, "cacheLintFix --review check").passes("no findings", ":app:compileJava");
    }

    /** One script in each language has a block of dependencies, and one has none. */
    @ParameterizedTest
    @CsvSource({"V8, ''", "V9, .kts"})
    void aBuildCompilesWithTheDependencyThatAFixAdded(Gradle gradle, String ending) throws Exception {
        Path project = Files.createDirectory(folder.resolve("bare"));
        Files.writeString(project.resolve("settings.gradle" + ending), """
                dependencyResolutionManagement { repositories { mavenLocal(); mavenCentral() } }
                include("declared", "inherited")
                """);
        Files.writeString(project.resolve("build.gradle" + ending), """
                plugins { id("dev.cachelint") version "%s" }
                subprojects {
                    apply(plugin%s "java")
                    dependencies.add("implementation", "org.springframework.data:spring-data-redis:3.5.6")
                }
                """.formatted(
                        Released.VERSION, ending.isEmpty() ? ":" : " ="));
        Map<String, String> scripts = Map.of("declared", """
                plugins { id("java-library") }

                dependencies {
                    api("org.slf4j:slf4j-api:2.0.17")
                }
                """, "inherited", "version = \"1.0\"\n");
        for (String module : scripts.keySet()) {
            Path sources = Files.createDirectories(project.resolve(module + "/src/main/java"));
            Files.writeString(project.resolve(module + "/build.gradle" + ending), scripts.get(module));
            Files.writeString(sources.resolve("Visits.java"), COUNTER.formatted(module));
        }

        gradle.run(project, "cacheLintFix --review --add-dependency").passes();

        for (String module : scripts.keySet()) {
            assertThat(project.resolve(module + "/src/main/java/Visits.java"))
                    .content()
                    .contains("import dev.cachelint.runtime.ExpiringWrites;");
        }
        gradle.run(project, "compileJava cacheLintCheck").passes("no findings");
        assertThat(scripts.keySet())
                .allSatisfy(module -> assertThat(project.resolve(module + "/build/classes/java/main/" + module))
                        .isDirectoryContaining("glob:**/Visits.class"));
    }

    @ParameterizedTest
    @EnumSource
    void theCheckIsUpToDateUntilAnInputChanges(Gradle gradle) throws Exception {
        List<String> faults = Projects.expected(shop);
        gradle.run(shop, "cacheLintBaseline cacheLintCheck").passes("7 added", "(7 in the baseline)");
        gradle.run(shop, "cacheLintCheck").passes(UP_TO_DATE);

        for (String input : List.of(
                "cache-lint.properties",
                "app/src/main/resources/application-prod.yml",
                "account/src/main/java/Added.java",
                ".gitignore",
                "outside/Wrapper.java")) {
            Files.createDirectories(shop.resolve(input).getParent());
            Files.writeString(shop.resolve(input), "\n");
            assertThat(gradle.run(shop, "cacheLintCheck")
                            .passes("Reusing configuration cache")
                            .log())
                    .as(input)
                    .doesNotContain(UP_TO_DATE);
        }
        Files.writeString(shop.resolve("README.md"), "No input.");
        gradle.run(shop, "cacheLintCheck").passes(UP_TO_DATE);

        Files.delete(shop.resolve("cache-lint.baseline"));
        gradle.run(shop, "cacheLintCheck").fails().finds(faults);
    }

    @Test
    void aProjectThatAppliesThePluginItselfHasItsOwnCheck() throws Exception {
        Files.writeString(shop.resolve("catalog/build.gradle"), """
                apply plugin: 'dev.cachelint'
                cacheLint.failOn = 'never'
                """);

        Gradle.V9.run(shop, ":catalog:cacheLintCheck").passes().finds(Projects.expected(shop.resolve("catalog")));
        Gradle.V8
                .run(shop, "cacheLintCheck --continue --no-configuration-cache")
                .fails()
                .finds(Projects.expected(shop));
        Gradle.V9.run(shop, ":catalog:cacheLintCheck -Pcachelint.failOn=error").fails();
        Gradle.V9.run(shop, "cacheLintReport --output all.html").fails("would write all.html");
        Gradle.V9
                .run(shop, "cacheLintBaseline :cacheLintReport --output all.html")
                .passes("holds 7 findings", "Wrote all.html with 0 findings, and 7 in the baseline.");
    }

    @ParameterizedTest
    @EnumSource
    void projectsThatAreConfiguredOnDemandAreReadAsTheirScriptsSay(Gradle gradle) throws Exception {
        Path moved = Files.move(shop.resolve("checkout/src/main/java"), shop.resolve("checkout/code"));
        Path orders = moved.resolve("shop/checkout/OrderService.java");
        Files.writeString(orders, Files.readString(orders) + "class 订单 {}", Charset.forName("GBK"));
        Files.writeString(shop.resolve("checkout/build.gradle"), """
                sourceSets.main.java.srcDirs = ['code']
                compileJava.options.setEncoding('GBK')
                """);

        gradle.run(shop, ":cacheLintCheck --configure-on-demand --fail-on never")
                .passes()
                .finds(Projects.expected(shop));
    }

    @Test
    void tasksThatWriteAmongTheSourcesNeedNoWiring() throws Exception {
        Files.writeString(Files.createDirectory(shop.resolve("account/secrets")).resolve("application.yml"), "a: b");
        Files.writeString(shop.resolve("account/build.gradle"), """
                processResources.dependsOn tasks.register('secrets', Copy) { from 'secrets'; into 'src/main/resources' }
                compileJava.options.generatedSourceOutputDirectory = file('src/main/generated')
                compileJava.dependsOn ':cacheLintCheck'
                """);

        Gradle.V9
                .run(shop, ":account:secrets :account:check -Pcachelint.failOn=never")
                .passes("6 errors");
    }

    @Test
    void theAnalysisRunsOnTheJavaThatIsNamed() throws Exception {
        Files.writeString(
                shop.resolve("build.gradle"), """
                cacheLint.javaLauncher = javaToolchains.launcherFor { languageVersion = JavaLanguageVersion.of(%d) }
                """.formatted(Runtime.version().feature()), StandardOpenOption.APPEND);

        Gradle.V8.run(shop, "cacheLintCheck").fails().finds(Projects.expected(shop));
        Gradle.V8.run(shop, "cacheLintCheck -Pcachelint.javaHome=nowhere").fails("nowhere, which has no bin/java");
    }

    @Test
    void errorProneRunsFromKotlinScriptsAndHeedsTheBaseline() throws Exception {
        Path project = Released.sample("errorprone", ".*kts", folder);

        Gradle.V9.run(project, "cacheLintBaseline compileJava").passes();
        Files.delete(project.resolve("cache-lint.baseline"));

        Gradle.V9.run(project, "compileJava").fails().compilerFinds(Projects.expected(project));
    }
}
