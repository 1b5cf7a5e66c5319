package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.Hit;
import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** With part of a project out of sight, Error Prone finds less and nothing else. */
class PartialBuildTest {
    private static final String SOURCES = "src/main/java/";
    private static final String WRAPPER = SOURCES + "shop/RedisUtil.java";
    private static final String CALLER = SOURCES + "shop/Products.java";
    private static final String PLAIN = "jedis.setex(key, seconds, value);";

    @TempDir
    Path folder;

    private Workspace project(String wrapperBody) {
        return new Workspace(folder).write(CALLER, """
            package shop;

            class Products {
                void store(RedisUtil redis, long id) {
                    String key = "product:" + id;
                    if (redis.get(key) == null) {
                        redis.set(key, load(id), 3600);
                    }
                }

                String load(long id) {
                    return "row" + id;
                }
            }
            """).write(WRAPPER, """
            package shop;

            public class RedisUtil {
                redis.clients.jedis.Jedis jedis;

                public String get(String key) {
                    return jedis.get(key);
                }

                public void set(String key, String value, int seconds) {
                    BODY
                }
            }
            """.replace("BODY", wrapperBody));
    }

    /** Compiles the wrapper as another module, and then checks its caller. */
    private List<Hit> withoutWrapperSource(Workspace project) throws IOException {
        project.javac().only(WRAPPER).into("library").compile().assertPasses();
        Files.delete(folder.resolve(WRAPPER));
        return project.javac().seeing("library").check().hits();
    }

    @Test
    void aPlainWrapperInAJarIsRecognised() throws IOException {
        assertThat(withoutWrapperSource(project(PLAIN))).containsExactly(new Hit(CALLER, 7, "FixedTtl"));
    }

    @Test
    void aWrapperInAJarThatAddsJitterIsNotBlamed() throws IOException {
        assertThat(withoutWrapperSource(project("jedis.setex(key, seconds + (int) (Math.random() * 900), value);")))
                .isEmpty();
    }

    @Test
    void anIncrementalBuildDoesNotGuessAtTheModulesOwnWrapper() {
        Workspace project = project("jedis.set(key, value);");
        project.javac().check().assertPasses();
        assertThat(project.javac().only(CALLER).seeing("target/classes").check().hits())
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void compilingFileByFileFindsAllInAnyOrder(Toolchain toolchain) {
        Workspace project = project(PLAIN);
        // The wrapper is lowered to bytecode before any check runs.
        Outcome outcome = project.javac()
                .on(toolchain)
                .only(WRAPPER, CALLER)
                .compilePolicy("byfile")
                .check("-XepExcludedPaths:.*RedisUtil.java");
        assertThat(outcome.hits()).containsExactly(new Hit(CALLER, 7, "FixedTtl"));
    }

    @Test
    void aFileFromTheSourcePathIsRead() {
        Outcome outcome = project(PLAIN)
                .javac()
                .only(CALLER)
                .options("-sourcepath", folder.resolve(SOURCES).toString())
                .check();
        assertThat(outcome.hits()).containsExactly(new Hit(CALLER, 7, "FixedTtl"));
    }

    @ParameterizedTest
    @MethodSource("dev.cachelint.errorprone.harness.Fixture#all")
    void recompilingPartOfAFixtureFindsNothingNew(Fixture fixture) {
        Workspace project = fixture.copyTo(folder);
        project.javac().compile().assertPasses();
        List<Path> files = project.javaFiles("");
        int parts = Math.min(3, files.size());
        for (int part = 0; part < parts; part++) {
            String[] changed = IntStream.iterate(part, i -> i < files.size(), i -> i + parts)
                    .mapToObj(i -> files.get(i).toString())
                    .toArray(String[]::new);
            assertThat(project.javac()
                            .only(changed)
                            .seeing("target/classes")
                            .check()
                            .hits())
                    .isSubsetOf(project.expected());
        }
    }
}
