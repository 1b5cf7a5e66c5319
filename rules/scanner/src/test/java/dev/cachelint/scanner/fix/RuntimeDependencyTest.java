package dev.cachelint.scanner.fix;

import static dev.cachelint.scanner.fix.Shop.FIXED;
import static dev.cachelint.scanner.fix.Shop.SOURCE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.scanner.Release;
import dev.cachelint.scanner.report.Hints;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuntimeDependencyTest {
    private static final Fixer ADDING = Fixer.SAFE.addingDependency(true);
    private static final String PRODUCTS = "src/main/java/Products.java";
    private static final String COORDINATES = "dev.cachelint:cache-lint-runtime:" + Release.version();
    private static final String ELEMENT = """
            <dependency>
              <groupId>dev.cachelint</groupId>
              <artifactId>cache-lint-runtime</artifactId>
              <version>%s</version>
            </dependency>
            """.formatted(Release.version()).indent(4);

    @TempDir
    Path root;

    private Shop shop;

    @BeforeEach
    void open() throws IOException {
        shop = new Shop(root).settings("");
    }

    /** Each text has a % where the new lines must go. */
    static Stream<Arguments> buildFiles() {
        return Stream.of(
                Arguments.of("pom.xml", """
                        <project>
                          <!-- </dependencies> -->
                          <dependencyManagement>
                            <dependencies>
                            </dependencies>
                          </dependencyManagement>
                          <dependencies>
                        %  </dependencies>
                          <profiles><profile><dependencies></dependencies></profile></profiles>
                        </project>
                        """, ELEMENT),
                Arguments.of("pom.xml", """
                        <project>
                          <build><plugins><plugin><dependencies></dependencies></plugin></plugins></build>
                        %</project>
                        """, "  <dependencies>\n" + ELEMENT + "  </dependencies>\n"),
                Arguments.of("build.gradle", """
                        buildscript {
                        \tdependencies { classpath 'a:b:1' }
                        }
                        // dependencies {
                        dependencies {
                        \timplementation('a:c:1') { exclude group: '}' }
                        %}
                        """, "\timplementation '" + COORDINATES + "'\n"),
                Arguments.of(
                        "build.gradle.kts",
                        "plugins { java }\n%",
                        "\ndependencies {\n    implementation(\"" + COORDINATES + "\")\n}\n"));
    }

    @ParameterizedTest
    @MethodSource("buildFiles")
    void theLibraryIsDeclaredAndThenUsed(String name, String text, String added) throws IOException {
        for (String ending : new String[] {"\n", "\r\n"}) {
            Path build = shop.write(name, text.replace("%", "").replace("\n", ending));
            Path source = shop.write(PRODUCTS, SOURCE);

            ADDING.apply(shop.open());

            assertThat(build)
                    .hasBinaryContent(
                            text.replace("%", added).replace("\n", ending).getBytes(UTF_8));
            assertThat(source).hasContent(FIXED);
            assertThat(ADDING.apply(shop.open()).changes()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-8"})
    void aPomKeepsItsEncodingThroughAPatch(String name) throws Exception {
        Charset encoding = Charset.forName(name);
        String pom = (name.equals("UTF-8") ? "\uFEFF" : "") + "<?xml version=\"1.0\" encoding=\"" + name
                + "\"?>\n<project>\n  <name>商城</name>\n  <dependencies/>\n</project>\n";
        Path build = shop.write("pom.xml", pom.getBytes(encoding));
        shop.write(PRODUCTS, SOURCE);

        shop.gitApply(ADDING.dryRun(shop.open()).diff(root));

        assertThat(build)
                .hasBinaryContent(pom.replace("<dependencies/>", "<dependencies>\n" + ELEMENT + "  </dependencies>")
                        .getBytes(encoding));
    }

    @Test
    void onlyAModuleWhoseFixCallsTheLibraryGetsIt() throws IOException {
        Path needing = shop.write("a/pom.xml", "<project></project>");
        Path clean = shop.write("b/pom.xml", "<project></project>");
        shop.write("a/" + PRODUCTS, SOURCE);
        shop.write("b/src/main/java/Clean.java", "class Clean {}");

        FixOutcome outcome = ADDING.apply(shop.open());

        assertThat(needing).content().contains("cache-lint-runtime");
        assertThat(clean).hasContent("<project></project>");
        assertThat(new FixSummary(outcome, root, false, Hints.COMMAND_LINE).lines())
                .contains("a/pom.xml: added the runtime library");
    }

    @Test
    void aModuleThatInheritsTheLibraryIsNotGivenItAgain() throws IOException {
        shop.write(
                "pom.xml",
                "<project><artifactId>top</artifactId><dependencies>" + ELEMENT + "</dependencies></project>");
        shop.write("a/pom.xml", "<project><parent><artifactId>top</artifactId></parent></project>");
        Path source = shop.write("a/" + PRODUCTS, SOURCE);

        assertThat(ADDING.apply(shop.open()).changes())
                .extracting(FileChange::path)
                .containsExactly(source);
        assertThat(source).hasContent(FIXED);
    }

    @Test
    void whereTheBuildFileCannotTakeItTheJdkDoesTheWork() throws IOException {
        Path build = shop.write("pom.xml", "<project></project>");
        Files.setPosixFilePermissions(build, PosixFilePermissions.fromString("r--r--r--"));
        Path source = shop.write(PRODUCTS, SOURCE);

        FixOutcome outcome = ADDING.apply(shop.open());

        assertThat(source).content().contains("jittered(3600L)").doesNotContain("cachelint");
        assertThat(new FixSummary(outcome, root, false, Hints.COMMAND_LINE).lines())
                .contains("pom.xml: could not add the runtime library: the file is read-only");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<parent><artifactId>spring-boot-starter-parent</artifactId><version>2.7.18</version></parent>",
                "<dependencies><dependency><groupId>org.springframework.data</groupId><artifactId>spring-data-redis</artifactId><version>2.7.18</version></dependency></dependencies>"
            })
    void aVersionThatIsSpeltOutGivesTheDurationOverload(String version) throws IOException {
        shop.write("pom.xml", "<project>" + version + "</project>");
        Path source = shop.write(
                PRODUCTS,
                SOURCE.replace("redis.clients.jedis.Jedis", "org.springframework.data.redis.core.ValueOperations")
                        .replace("Jedis jedis", "ValueOperations<String, String> jedis")
                        .replace(
                                Shop.WRITE,
                                "jedis.set(\"product:\" + id, rows.selectById(id), 1, java.util.concurrent.TimeUnit.DAYS);"));

        ADDING.apply(shop.open());

        assertThat(source).content().contains("Ttl.atMost(Duration.ofDays(1)).next());");
    }
}
