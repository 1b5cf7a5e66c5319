package dev.cachelint.engine.policy.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectRootTest {
    @TempDir
    Path top;

    private Path write(String name, String text) throws IOException {
        Path file = top.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private void pom(String folder, String content) throws IOException {
        write(folder + "/pom.xml", "<project>" + content + "</project>");
    }

    @Test
    void nearestSettingsWin() throws IOException {
        write("cache-lint.properties", "");
        write("a/cache-lint.properties", "");
        pom("a/b", "");

        assertThat(ProjectRoot.of(write("a/b/A.java", ""))).isEqualTo(top.resolve("a"));
    }

    @Test
    void climbsThroughParentsAndAggregators() throws IOException {
        pom(".", "<artifactId>stranger</artifactId>");
        pom("all", "<modules><module>group/shop</module></modules>");
        pom("all/group/shop", "<parent><artifactId>boot</artifactId></parent><artifactId>shop</artifactId>");
        pom("all/group/shop/api", "<parent><artifactId>shop</artifactId></parent>");

        assertThat(ProjectRoot.of(write("all/group/shop/api/src/A.java", ""))).isEqualTo(top.resolve("all"));
    }

    @Test
    void brokenPomAboveIsNoParent() throws IOException {
        write("pom.xml", "<project");
        pom("a", "");

        assertThat(ProjectRoot.of(top.resolve("a"))).isEqualTo(top.resolve("a"));
    }

    @Test
    void findsGradleBuild() throws IOException {
        write("shop/settings.gradle.kts", "");
        write("shop/api/build.gradle.kts", "");

        assertThat(ProjectRoot.of(top.resolve("shop/api"))).isEqualTo(top.resolve("shop"));
    }

    @Test
    void fallsBackOnWhatWasGiven() throws IOException {
        Path file = write("shop/src/main/java/a/A.java", "");

        assertThat(ProjectRoot.of(file.getParent())).isEqualTo(file.getParent());
        assertThat(ProjectRoot.of(file)).isEqualTo(top.resolve("shop"));
    }
}
