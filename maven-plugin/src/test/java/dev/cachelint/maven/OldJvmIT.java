package dev.cachelint.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.worker.ForkedWorker;
import java.io.DataInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No JDK 8 is at hand, so Maven is told that it runs on one, and the classes that it loads are watched. */
class OldJvmIT {
    private static final String ON_JAVA_8 = "-Djava.specification.version=1.8 ";
    private static final String JDK = System.getProperty("java.home");

    private Path shop;

    @BeforeEach
    void copyShop(@TempDir Path folder) throws Exception {
        shop = folder.resolve("my shop");
        Projects.copy(Projects.SAMPLES.resolve("shop"), shop);
    }

    @Test
    void aForkedAnalysisGivesTheSameLogAndFiles(@TempDir Path twin) throws Exception {
        String goals = "cache-lint:report -Dcachelint.format=sarif cache-lint:fix cache-lint:baseline cache-lint:check";
        Projects.copy(shop, twin);
        Files.writeString(
                Files.createDirectory(shop.resolve(".mvn")).resolve("jvm.config"), "-Xlog:class+load:file=loaded.log");

        Build forked =
                Maven.V3_8.run(shop, goals + " -Dcachelint.javaHome=" + JDK).passes(": fixed ", " in the baseline)");
        Build inProcess = Maven.V3_8.run(twin, goals).passes();

        assertThat(withoutTimes(forked)).isEqualTo(withoutTimes(inProcess));
        for (Path file : Projects.files(twin)) {
            assertThat(shop.resolve(file)).hasSameBinaryContentAs(twin.resolve(file));
        }
        assertThat(shop.resolve("target/cache-lint.sarif"))
                .hasSameBinaryContentAs(twin.resolve("target/cache-lint.sarif"));
        assertThat(Files.readAllLines(shop.resolve("loaded.log")))
                .anyMatch(line -> line.contains("dev.cachelint.worker.ForkedWorker"))
                .noneMatch(line -> line.contains("cache-lint-cli"));
    }

    private static List<String> withoutTimes(Build build) {
        return build.log()
                .lines()
                .filter(line -> !line.matches(".*(SUCCESS|Total time|Finished at).*"))
                .toList();
    }

    @Test
    void theClassesThatMavenLoadsAreJava8() throws Exception {
        for (Class<?> type : List.of(CheckMojo.class, HelpMojo.class, ForkedWorker.class)) {
            try (DataInputStream bytes =
                    new DataInputStream(type.getResourceAsStream(type.getSimpleName() + ".class"))) {
                bytes.skipNBytes(6);
                assertThat(bytes.readUnsignedShort()).as(type.getName()).isEqualTo(52);
            }
        }
    }

    @Test
    void aToolchainThatIsNewEnoughServesEveryModule() throws Exception {
        String toolchain = """
                <toolchain><type>jdk</type><provides><version>%s</version></provides>
                <configuration><jdkHome>%s</jdkHome></configuration></toolchain>""";
        Files.writeString(
                shop.resolve("jdks.xml"),
                "<toolchains>" + toolchain.formatted("1.8", shop) + toolchain.formatted("17", JDK) + "</toolchains>");

        Maven.V3_9
                .run(shop, ON_JAVA_8 + "-t jdks.xml -T 3 --fail-at-end process-sources")
                .fails()
                .finds(Projects.expected(shop));
    }

    @Test
    void withNoNewJdkItSaysWhatToDoAndCanBeSkipped() throws Exception {
        Files.writeString(shop.resolve("jdks.xml"), "<toolchains/>");

        Maven.V3_8
                .run(shop, ON_JAVA_8 + "-t jdks.xml cache-lint:check")
                .fails(
                        "needs a JDK 17 or later for its analysis, and Maven runs on Java 8.\n[ERROR] Name one with -Dcachelint.javaHome");
        Maven.V3_9
                .run(shop, ON_JAVA_8 + "-t jdks.xml process-sources -Dcachelint.skip -Dcachelint.javaHome=nowhere")
                .passes("Skipped.");
    }
}
