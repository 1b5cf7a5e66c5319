package dev.cachelint.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An old project, whose modules differ in folders, encoding and options. */
class LayoutIT {
    private static final String PLUGIN = "dev.cachelint:cache-lint-maven-plugin:" + System.getProperty("it.version");
    private static final Charset GBK = Charset.forName("GBK");

    @TempDir
    Path project;

    @BeforeEach
    void plantFaults() throws IOException {
        Projects.copy(Projects.FIXTURES.resolve("legacy"), project);
        plant("chinese/source", "Declared", GBK);
        plant("chinese/extra", "Added", GBK);
        plant("chinese/checks", "OnlyInTests", GBK);
        plant("chinese/notes", "NeverCompiled", UTF_8);
        plant("chinese/target/generated-sources/tool", "Generated", GBK);
        plant("lenient/src/main/java", "Lenient", UTF_8);
        plant("skipped/src/main/java", "Skipped", UTF_8);
    }

    private void plant(String folder, String name, Charset encoding) throws IOException {
        Files.writeString(
                Files.createDirectories(project.resolve(folder)).resolve(name + ".java"),
                """
                class %s {
                    String find(redis.clients.jedis.Jedis jedis, Products products, long id) {
                        String json = jedis.get("商品:" + id);
                        if (json == null) {
                            json = products.findById(id);
                            jedis.setex("商品:" + id, 3600, json);
                        }
                        return json;
                    }
                }
                """.formatted(name),
                encoding);
    }

    private static List<String> faultsIn(String... classes) {
        return List.of(classes).stream().map(name -> name + ".java:6 FixedTtl").toList();
    }

    @Test
    void eachModuleIsReadAsItsPomSays() throws Exception {
        Build build = Maven.V3_8
                .run(project, PLUGIN + ":check")
                .fails("Checked 3 files: 3 errors", "run mvn " + PLUGIN + ":fix.")
                .finds(faultsIn("Declared", "Added", "Lenient"));
        assertThat(build.log()).doesNotContain("platform");

        Files.writeString(project.resolve("cache-lint.properties"), "tests = true\ngenerated = true\n");
        Maven.V3_9
                .run(project, PLUGIN + ":check")
                .fails()
                .finds(faultsIn("Declared", "Added", "OnlyInTests", "Generated", "Lenient"));
    }

    @Test
    void aModulesOwnFailingLevelHoldsWhenAnotherDoesTheWork() throws Exception {
        Maven.V3_9.run(project, "-pl !chinese " + PLUGIN + ":check").passes().finds(faultsIn("Lenient"));
    }

    @Test
    void anOptionThatTheConfigurationBeatsGetsAWarning() throws Exception {
        Projects.replace(
                project.resolve("lenient/pom.xml"), "</project>", """
                <build><plugins><plugin><groupId>dev.cachelint</groupId><artifactId>cache-lint-maven-plugin</artifactId>
                <version>%s</version><configuration><failOn>never</failOn></configuration></plugin></plugins></build></project>
                """.formatted(System.getProperty("it.version")));

        Maven.V3_9
                .run(project, "-pl lenient -Dcachelint.failOn=error " + PLUGIN + ":check")
                .passes("-Dcachelint.failOn has no effect in lenient");
    }

    @Test
    void aRunWithNoJavaSaysSo() throws Exception {
        Maven.V3_9.run(project, "-N " + PLUGIN + ":check").passes("[WARNING] No Java file");
    }

    @Test
    void aFixUsesTheJdkUntilADependencyBringsTheRuntime() throws Exception {
        Path declared = project.resolve("chinese/source/Declared.java");
        Maven.V3_8.run(project, PLUGIN + ":fix -Dcachelint.dryRun").passes("jittered(");
        assertThat(declared).content(GBK).doesNotContain("Ttl");

        Maven.V3_8
                .run(project, "-pl lenient " + PLUGIN + ":fix -Dcachelint.review -Dcachelint.addDependency")
                .passes();
        assertThat(project.resolve("lenient/pom.xml")).content(UTF_8).contains("cache-lint-runtime");
        assertThat(project.resolve("lenient/src/main/java/Lenient.java"))
                .content(UTF_8)
                .contains("Ttl.atMost");

        Maven.V3_9.run(project, PLUGIN + ":fix -Dplatform.version=2.0").passes();
        assertThat(declared).content(GBK).contains("Ttl.atMost", "商品");
        assertThat(project.resolve("skipped/src/main/java/Skipped.java"))
                .content(UTF_8)
                .doesNotContain("Ttl");
    }
}
