package dev.cachelint.engine.policy.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.source.Dependencies.Feature;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path root;

    @Test
    void defaultsNeedNoFile() {
        Settings settings = Settings.load(root);

        assertThat(settings.level(RuleId.FIXED_TTL)).isEqualTo(Level.ERROR);
        assertThat(settings.failOn()).isEqualTo(FailOn.ERROR);
        assertThat(settings.checksTests()).isFalse();
        assertThat(settings.includes(root.resolve("A.java"))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void readsEveryKey(String newline) throws IOException {
        Files.createDirectory(root.resolve("api"));
        Settings settings = Settings.parse(root, "\uFEFF" + """
                # a comment that ends in a backslash \\
                rule.FixedTtl = WARNING  # until the migration
                  rule.NarrowJitter: off
                fail-on = never
                tests = true
                generated = true
                encoding = gbk
                deadline-words = voucher, \\
                    验证码
                dependencies = runtime
                dependencies.api = spring-expire-duration, spring-ttl-function
                wrapper.put = com.acme.RedisUtil.put(key, value, seconds) -> set
                """.replace("\n", newline));

        assertThat(settings.level(RuleId.FIXED_TTL)).isEqualTo(Level.WARNING);
        assertThat(settings.level(RuleId.NARROW_JITTER)).isEqualTo(Level.OFF);
        assertThat(settings.failOn()).isEqualTo(FailOn.NEVER);
        assertThat(settings.checksTests()).isTrue();
        assertThat(settings.checksGenerated()).isTrue();
        assertThat(settings.encoding()).contains(Charset.forName("GBK"));
        assertThat(settings.knowledge().deadlineWords()).containsExactly("voucher", "验证码");
        assertThat(settings.knowledge().wrappers()).hasSize(1);
        assertThat(settings.dependencies(root.resolve("api/A.java")).features())
                .containsExactlyInAnyOrder(
                        Feature.RUNTIME, Feature.SPRING_EXPIRE_DURATION, Feature.SPRING_TTL_FUNCTION);
        assertThat(settings.dependencies(root.resolve("web/A.java")).features()).containsExactly(Feature.RUNTIME);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            rule.FixedTTL = off          | did you mean 'FixedTtl'?
            rules.FixedTtl = off         | did you mean 'rule.FixedTtl'?
            FixedTtl = off               | did you mean 'rule.FixedTtl'?
            rule.FixedTtl = warn         | use one of off, warning, error
            exlude = a                   | did you mean 'exclude'?
            wrappers.x = a               | did you mean 'wrapper.x'?
            colour = red                 | use one of fail-on, include
            tests = yes                  | use one of true, false
            encoding = UTF-99            | unknown encoding 'UTF-99'
            dependencies = runtim        | did you mean 'runtime'?
            dependencies.gone = runtime  | there is no folder
            exclude = src\\legacy        | write paths with /
            exclude = "legacy/**"        | without quotes
            exclude = a/[b               | bad pattern 'a/[b'
            deadline-words = "otp"       | is not a word
            wrapper.x = nonsense         | ->
            fail-on = warning            | already set on line 2
            """)
    void namesTheLineAndTheRemedy(String line, String message) {
        assertThatThrownBy(() -> Settings.parse(root, "# settings\nfail-on = error\n" + line))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("cache-lint.properties:3: ")
                .hasMessageContaining(message);
    }

    @Test
    void wordsMayHaveCombiningMarks() {
        assertThat(Settings.parse(root, "deadline-words = rec\u0327u, कूपन")
                        .knowledge()
                        .deadlineWords())
                .containsExactly("reçu", "कूपन");
    }

    @Test
    void refusesUtf16() throws IOException {
        Files.writeString(root.resolve(Settings.FILE_NAME), "tests = true\n", Charset.forName("UTF-16"));

        assertThatThrownBy(() -> Settings.load(root)).hasMessageContaining("save the file as UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            exclude = legacy                 | legacy/src/A.java | false
            exclude = ./legacy/              | legacy/src/A.java | false
            exclude = legacy                 | app/legacy/A.java | true
            exclude = **/legacy/**           | legacy/A.java     | false
            exclude = a/**/B.java            | a/B.java          | false
            exclude = x, **/*{Dto,Vo}.java   | a/b/UserVo.java   | false
            exclude = x, **/*{Dto,Vo}.java   | a/b/User.java     | true
            include = app                    | app/A.java        | true
            include = app                    | web/A.java        | false
            """)
    void matchesGlobs(String setting, String file, boolean included) {
        assertThat(Settings.parse(root, setting).includes(root.resolve(file))).isEqualTo(included);
    }

    @ParameterizedTest
    @CsvSource({
        "app/src/test/java/A.java, TEST",
        "src/integrationTest/java/A.java, TEST",
        "src/testFixtures/java/A.java, TEST",
        "src/main/java/com/acme/test/A.java, MAIN",
        "src/main/java/src/test/java/A.java, MAIN",
        "src/main/java/com/acme/build/generated/A.java, MAIN",
        "src/latest/java/A.java, MAIN",
        "test/src/main/java/A.java, MAIN",
        "app/target/generated-sources/annotations/A.java, GENERATED",
        "src/main/resources/templates/A.java, GENERATED"
    })
    void tellsOriginFromThePathBelowTheRoot(String file, Origin origin) {
        Path project = root.resolve("src/test/resources/project");

        assertThat(Origin.of(project, project.resolve(file))).isEqualTo(origin);
    }
}
