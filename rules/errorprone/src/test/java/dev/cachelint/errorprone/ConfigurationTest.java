package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** javac can report nothing in a configuration file, but the checks heed what it says. */
class ConfigurationTest {
    private static final String BOOKS = "app/src/main/java/Books.java";
    private static final String SETTINGS = "app/src/main/resources/application.yml";

    @TempDir
    Path folder;

    private Workspace application() {
        return new Workspace(folder)
                .write(SETTINGS, "spring.cache.type: redis\n")
                .write(BOOKS, """
            @org.springframework.cache.annotation.EnableCaching
            class Books {
                @org.springframework.cache.annotation.Cacheable("book")
                public String find(long id) {
                    return "";
                }
            }
            """);
    }

    @Test
    void aTtlInAFileKeepsCacheWithoutExpiryQuiet() {
        Workspace project = application();
        assertThat(project.javac().check().hits()).containsExactly(new Hit(BOOKS, 1, "CacheWithoutExpiry"));

        project.write(SETTINGS, "spring.cache.type: redis\nspring.cache.redis.time-to-live: 10m\n");
        assertThat(project.javac().check().hits()).isEmpty();
        assertThat(project.scan()).containsExactly(new Hit(SETTINGS, 2, "FixedTtl"));
    }

    @Test
    void aModuleThatJavacCannotSeeMaySetTheTtl() {
        Workspace project = application().write("common/src/main/java/Setup.java", "class Setup {}");
        assertThat(project.javac().only("app").check().hits()).isEmpty();
    }
}
