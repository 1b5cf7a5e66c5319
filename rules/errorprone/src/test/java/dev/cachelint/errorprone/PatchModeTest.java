package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Javac;
import dev.cachelint.errorprone.harness.Toolchain;
import dev.cachelint.errorprone.harness.Workspace;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The engine's own fixes, applied by Error Prone. */
class PatchModeTest {
    private static final String PATH = "Products.java";
    private static final String[] PATCH = {"-XepPatchChecks:FixedTtl", "-XepPatchLocation:IN_PLACE"};
    private static final String TEXT = """
        import redis.clients.jedis.Jedis;

        class Products {
            interface Rows { String selectById(long id); }

            String find(Jedis jedis, Rows database, long id) {
                String json = jedis.get("product:" + id);
                if (json == null) {
                    json = database.selectById(id);
                    jedis.setex("product:" + id, 3600, json);
                }
                return json;
            }
        }
        """;

    private Workspace project;

    @BeforeEach
    void create(@TempDir Path folder) {
        project = new Workspace(folder).write(PATH, TEXT);
    }

    @ParameterizedTest
    @EnumSource
    void aSafeFixIsAppliedAndTheResultPasses(Toolchain toolchain) {
        Javac javac = project.javac().on(toolchain);
        assertThat(javac.check().output()).contains("Did you mean");
        javac.errorProne(PATCH).assertPasses();
        assertThat(project.read(PATH)).contains("import dev.cachelint.runtime.Ttl;", "Ttl.atMost(");
        assertThat(javac.check().hits()).isEmpty();
    }

    @Test
    void withoutTheRuntimeTwoFixesShareOneHelper() {
        String method = TEXT.substring(TEXT.indexOf("    String find"), TEXT.lastIndexOf('}'));
        project.write(
                PATH,
                TEXT.replace(
                        method, method + method.replace("find", "findBrand").replace("product", "brand")));
        Javac javac = project.javac().classpath(Clients.COMMON.withoutRuntime());
        javac.errorProne(PATCH).assertPasses();
        assertThat(project.read(PATH)).containsOnlyOnce("private static long jittered(");
        assertThat(javac.check().hits()).isEmpty();
        javac.compile().assertPasses();
    }

    @Test
    void aFixForReviewIsOfferedOnRequest() {
        project.write(PATH, "class Products { Object dice = new java.util.Random(7); }");
        assertThat(project.javac().check().output()).contains("[SeededRandom]").doesNotContain("Did you mean");
        assertThat(project.javac().check("-XepOpt:CacheLint:Review=true").output())
                .contains("Did you mean", "Review the fix: ");
    }
}
