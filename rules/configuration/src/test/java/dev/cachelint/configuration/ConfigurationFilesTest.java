package dev.cachelint.configuration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.source.Configuration;
import dev.cachelint.engine.source.ConfiguredValue;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationFilesTest {
    private static final String TTL = "shop.time-to-live";

    @TempDir
    Path root;

    private final List<Path> written = new ArrayList<>();

    private void write(String name, String text) throws IOException {
        writeAt("src/main/resources/" + name, text.getBytes(UTF_8));
    }

    private void writeAt(String path, byte[] bytes) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        written.add(Files.write(root.resolve(path), bytes));
    }

    private ConfigurationFiles files() {
        return ConfigurationFiles.of(root, written);
    }

    /** Each as {@code profile=text}, with a question mark for an unknown text. */
    private List<String> ttls() {
        return files().values(root, TTL).stream()
                .map(value -> value.profile() + "=" + value.text().orElse("?"))
                .toList();
    }

    static Stream<Arguments> spellings() {
        return Stream.of(
                Arguments.of("yml", "shop:\n  time-to-live: 10m # note\n", "time-to-live: 10m"),
                Arguments.of("yaml", "\uFEFFshop:\r\n  timeToLive: '10m'\r\n", "timeToLive: '10m'"),
                Arguments.of("yml", "shop.time_to_live: \"10m\"", "shop.time_to_live: \"10m\""),
                Arguments.of("yml", "shop: {password: x, time-to-live: 10m, b: c}", "time-to-live: 10m"),
                Arguments.of("yml", "shop:\n  time-to-live:\n    # note\n    10m\n", "time-to-live"),
                Arguments.of("yml", "a: &t 10m\nshop:\n  time-to-live: *t\n", "time-to-live"),
                Arguments.of("yml", "a: &t\n  time-to-live: 10m\nshop:\n  <<: *t\n", "time-to-live: 10m"),
                Arguments.of("yml", "v: @project.version@\nshop:\n  time-to-live: 10m\n", "time-to-live: 10m"),
                Arguments.of("yml", "a: !custom b\nshop:\n  time-to-live: 10m\n---\n", "time-to-live: 10m"),
                Arguments.of(
                        "yml", "# " + "\uD83D\uDE00".repeat(999) + "\nshop.timeToLive: 10m", "shop.timeToLive: 10m"),
                Arguments.of("properties", "\uFEFFshop.timeToLive = 10m \r\nb=c", "shop.timeToLive = 10m"),
                Arguments.of("properties", "# a \\\n  SHOP.TIME_TO_LIVE:10m", "SHOP.TIME_TO_LIVE:10m"),
                Arguments.of("properties", "shop.time-to-live=1\\\r\n  0\\u006d\r\n", "shop.time-to-live=1\\"),
                Arguments.of("properties", "a=\\\nshop.timeToLive=1\nshop[timeToLive] 10m", "shop[timeToLive] 10m"));
    }

    @ParameterizedTest
    @MethodSource("spellings")
    void findsTheValueAndItsPlace(String extension, String text, String place) throws IOException {
        write("application." + extension, text);
        List<ConfiguredValue> values = files().values(root, TTL);
        assertThat(values).singleElement().satisfies(value -> {
            assertThat(value.text()).contains("10m");
            assertThat(value.span().of(value.file().text())).isEqualTo(place);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"GBK", "UTF-16", "x-UTF-16LE-BOM", "UTF-8"})
    void readsOtherEncodings(String encoding) throws IOException {
        writeAt("application.yml", "# 缓存\nshop.time-to-live: 600_000\n".getBytes(Charset.forName(encoding)));
        assertThat(ttls()).containsExactly("=600000");
    }

    @Test
    void keepsTheLastValueOfEachProfile() throws IOException {
        write("bootstrap.yml", "shop.time-to-live: 1m");
        write("application.yml", """
            shop.time-to-live: 2m
            ---
            spring.config.activate.on-profile: dev
            shop.time-to-live: 3m
            ---
            spring:
              profiles: old
            shop.time-to-live: 4m
            ---
            spring.profiles.active: dev
            shop.time-to-live: 5m
            """);
        write("application-prod.yml", "shop.time-to-live: 6m");
        write("application-prod.properties", """
            shop.time-to-live=7m
            #---
            spring.config.activate.on-profile=eu
            shop.time-to-live=8m
            """);
        assertThat(ttls()).containsExactlyInAnyOrder("=5m", "dev=3m", "old=4m", "prod=7m", "eu=8m");
    }

    @ParameterizedTest
    @CsvSource({
        "${TTL:10m}, 10m",
        "${TTL:${other.minutes}m}, 5m",
        "${other.minutes:9}m, 5m",
        "${TTL:}, ''",
        "${TTL}, ?",
        "@cache.ttl@, ?",
        "#{5 * 60}, ?",
        "${shop.time-to-live}, ?",
        "${db.password}, ?",
        "${unclosed, ?"
    })
    void fillsPlaceholders(String written, String expected) throws IOException {
        write("application.properties", "other.minutes=5\ndb.password=1234\nshop.time-to-live=" + written);
        assertThat(ttls()).containsExactly("=" + expected);
    }

    @Test
    void fillsAPlaceholderForEachProfile() throws IOException {
        write("application.yml", "base: 1m\nshop.time-to-live: ${base}");
        write("application-dev.yml", "base: 2m");
        assertThat(files().resolve(root, "${base:3m}")).containsExactly(Optional.of("1m"), Optional.of("2m"));
        assertThat(ttls()).containsExactly("=?");
    }

    @Test
    void parsesOnlyFilesThatMayHoldTheName() throws IOException {
        write("application.yml", "shop.time-to-live: 1m");
        write("application-dev.yml", "server: [");
        ConfigurationFiles files = files();
        assertThat(files.values(root, TTL)).hasSize(1);
        assertThat(files.files()).filteredOn(ConfigurationFile::isParsed).hasSize(1);
        assertThat(files.isReadable(root)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"password: *hunter2", "\tpassword: hunter2", "a: &a [*a, *a]", "a: &a {<<: *a, b: [*a]}"})
    void brokenFileGivesNoValueAndQuotesNothing(String line) throws IOException {
        write("application.yml", "shop.time-to-live: 1m\n" + line);
        ConfigurationFiles files = files();
        assertThat(files.values(root, TTL)).isEmpty();
        assertThat(files.isReadable(root)).isFalse();
        assertThat(files.files().get(0).error().orElseThrow().reason()).doesNotContain("hunter2");
    }

    @Test
    void eachModuleHasItsOwnFilesButNoTestsOrCopies() throws IOException {
        for (String path : List.of(
                "a/src/main/resources/config/application.yml",
                "a/src/test/resources/application.yml",
                "a/bin/main/application.yml",
                "a/target/classes/application.yml",
                "a/config/application.yml",
                "b/src/main/resources/application.yml",
                "b/src/main/resources/other.yml")) {
            writeAt(path, "shop.time-to-live: 1m".getBytes(UTF_8));
        }
        for (Configuration found : List.of(files(), new SearchedConfiguration(root))) {
            assertThat(found.modules()).containsExactly(root.resolve("a"), root.resolve("b"));
            assertThat(found.values(root.resolve("a"), TTL)).hasSize(2);
            assertThat(found.values(root.resolve("b"), TTL)).hasSize(1);
            assertThat(found.moduleOf(root.resolve("b/src/main/java/src/Shop.java")))
                    .isEqualTo(root.resolve("b"));
        }
    }
}
