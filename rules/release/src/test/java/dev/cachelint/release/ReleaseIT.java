package dev.cachelint.release;

import static dev.cachelint.release.Released.CHECKOUT;
import static dev.cachelint.release.Released.VERSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.maven.Projects;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The release, in the hands of someone who has nothing else of ours. */
class ReleaseIT {
    @TempDir
    Path folder;

    private Released release;
    private Path shop;

    @BeforeEach
    void prepare() throws Exception {
        release = Released.get();
        shop = Released.sample("shop", "pom.xml", folder);
    }

    @Test
    void everyModuleIsThereWithSourcesAndJavadoc() throws Exception {
        List<String> modules =
                matches("<module>(?!samples/)(.*)</module>", Files.readString(CHECKOUT.resolve("pom.xml")));
        assertThat(modules).contains("maven-plugin");
        for (String module : modules) {
            String pom = Files.readString(CHECKOUT.resolve(module).resolve("pom.xml"));
            String name = matches("<artifactId>(.*)</artifactId>", pom).get(1);
            if (module.equals("rules/release")) {
                assertThat(release.artifact(name, ".pom")).doesNotExist();
                continue;
            }
            assertThat(release.artifact(name, ".pom")).content().doesNotContain("${", "<parent>");
            assertThat(release.artifact(name, ".pom.sha1")).exists();
            if (!pom.contains("<packaging>pom")) {
                assertThat(entries(release.artifact(name, ".jar"))).anyMatch(entry -> entry.endsWith(".class"));
                assertThat(entries(release.artifact(name, "-sources.jar"))).anyMatch(entry -> entry.endsWith(".java"));
                assertThat(entries(release.artifact(name, "-javadoc.jar"))).contains("index.html");
            }
        }
    }

    @Test
    void mavenWithAnEmptyLocalRepositoryFailsFixesAndPasses() throws Exception {
        Path local = folder.resolve("local");
        Path settings = Files.writeString(folder.resolve("settings.xml"), settings());
        ProcessCommand maven = ProcessCommand.of("mvn", "-B", "-ntp", "-gs", settings, "-Dmaven.repo.local=" + local);

        maven.run(shop, "cache-lint:check").fails("mvn cache-lint:fix").finds(Projects.expected(shop));
        maven.run(shop, "cache-lint:fix -Dcachelint.review").passes();
        maven.run(shop, "compile").passes("no findings").finds(List.of());

        assertThat(Projects.files(local))
                .filteredOn(file -> file.startsWith("dev/cachelint") && file.endsWith("_remote.repositories"))
                .isNotEmpty()
                .allSatisfy(origin -> assertThat(local.resolve(origin))
                        .content()
                        .contains(">release=")
                        .doesNotContain(">others="));
    }

    /** Other makers' libraries come from the user's local repository where it has them, which saves downloading. */
    private String settings() {
        String both = """
                <%1$s><id>release</id><url>%2$s</url></%1$s>
                <%1$s><id>others</id><url>%3$s</url><releases><checksumPolicy>ignore</checksumPolicy></releases></%1$s>
                """;
        URI ours = release.repository().toUri();
        URI others = Path.of(System.getProperty("it.userRepository")).toUri();
        return """
                <settings><profiles><profile><id>company</id><activation><activeByDefault>true</activeByDefault></activation>
                <repositories>%s</repositories><pluginRepositories>%s</pluginRepositories>
                </profile></profiles></settings>
                """.formatted(
                        both.formatted("repository", ours, others), both.formatted("pluginRepository", ours, others));
    }

    @Test
    void theUnpackedZipNeedsOnlyAJre() throws Exception {
        List<String> faults = Projects.expected(shop);
        ProcessCommand.of("unzip", "-q", release.file("zip")).run(shop, "").passes();
        Path home = shop.resolve("cache-lint-" + VERSION);
        Path link = Files.createSymbolicLink(folder.resolve("link"), home.resolve("bin/cache-lint"));
        ProcessCommand cacheLint = ProcessCommand.of(link)
                .with("CACHE_LINT_OPTS", "--limit-modules java.se")
                .with("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC");

        cacheLint.run(shop, "--version").passes("cache-lint " + VERSION);
        cacheLint.run(shop, "check").fails("Checked 12 files").finds(faults);
        cacheLint.run(shop, "fix --review").passes();
        cacheLint.run(shop, "check --format json").passes("\"findings\": []");
        assertThat(cacheLint
                        .with("CACHE_LINT_OPTS", "-Xmx1q")
                        .run(shop, "check")
                        .status())
                .isEqualTo(2);
        assertThat(home.resolve("bin/cache-lint.cmd")).content().contains("jvm.options", "\r\n");
    }

    /** LSP4IJ expands the macro, and splits the command at spaces outside quotes. */
    @Test
    void theCommandOfTheIntelliJTemplateStartsTheServer() throws Exception {
        ProcessCommand.of("unzip", "-q", release.file("zip")).run(folder, "").passes();
        String template = Files.readString(folder.resolve("cache-lint-" + VERSION + "/lsp4ij/template.json"));
        String command = matches("\"default\": \"(.*)\",", template)
                .get(0)
                .replace("\\\"", "\"")
                .replace("$USER_HOME$", folder.toString());
        String request = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{}}}";

        Process server = new ProcessBuilder("sh", "-c", "exec " + command).start();
        try (Scanner answer = new Scanner(server.getInputStream(), UTF_8)) {
            server.getOutputStream()
                    .write(("Content-Length: " + request.length() + "\r\n\r\n" + request).getBytes(UTF_8));
            server.getOutputStream().flush();
            assertThat(answer.findWithinHorizon("codeActionProvider", 0)).isNotNull();
        } finally {
            server.destroy();
        }
    }

    @Test
    void theRepositorysJarRunsByItself() throws Exception {
        ProcessCommand.of(
                        Path.of(System.getProperty("java.home"), "bin/java"),
                        "-jar",
                        release.artifact("cache-lint-cli", ".jar"))
                .run(shop, "check")
                .fails()
                .finds(Projects.expected(shop));
        assertThat(release.artifact("cache-lint-cli", "-bin.zip")).hasSameBinaryContentAs(release.file("zip"));
    }

    @Test
    void theActionFetchesItsOwnVersionAndAnnotates() throws Exception {
        ProcessCommand action = ProcessCommand.of(CHECKOUT.resolve("bin/action"))
                .with("RUNNER_TEMP", folder)
                .with("INPUT_REPOSITORY", release.repository().toUri())
                .with("INPUT_CREDENTIALS", "")
                .with("INPUT_PATHS", "catalog\naccount\n")
                .with("INPUT_FORMAT", "github")
                .with("INPUT_OUTPUT", "")
                .with("INPUT_FAIL_ON", "");

        action.run(shop, "")
                .fails("::error file=catalog/src/main/java/shop/catalog/ProductService.java,", "Checked 5 files");
        action.with("INPUT_FAIL_ON", "never")
                .with("INPUT_FORMAT", "sarif")
                .with("INPUT_OUTPUT", "my report.sarif")
                .run(shop, "")
                .passes();
        assertThat(shop.resolve("my report.sarif")).content().contains("\"version\": \"" + VERSION + "\"");
        assertThat(action.with("INPUT_REPOSITORY", shop.toUri()).run(shop, "").status())
                .isEqualTo(2);
    }

    @Test
    void theExtensionHasTheServerAndTheVersion() throws Exception {
        try (ZipFile extension = new ZipFile(release.file("vsix").toFile())) {
            assertThat(extension.getInputStream(extension.getEntry("extension/package.json")))
                    .asString(UTF_8)
                    .containsPattern("\"version\": ?\"" + VERSION + "\"");
            assertThat(extension.getInputStream(extension.getEntry("extension/server/cache-lint.jar")))
                    .hasBinaryContent(Files.readAllBytes(release.artifact("cache-lint-cli", ".jar")));
        }
    }

    private static List<String> entries(Path archive) throws IOException {
        try (ZipFile zip = new ZipFile(archive.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }

    private static List<String> matches(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
