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
        import java.util.function.LongFunction;
        import redis.clients.jedis.Jedis;

        class Products {
            String find(Jedis jedis, LongFunction<String> database, long id) {
                String json = jedis.get("product:" + id);
                if (json == null) {
                    json = database.apply(id);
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
    void withoutTheRuntimeTheFixIsOnlyForReview() {
        Javac javac = project.javac().classpath(Clients.COMMON.withoutRuntime());
        assertThat(javac.check().output()).contains("[FixedTtl]").doesNotContain("Did you mean");
        javac.errorProne(PATCH);
        assertThat(project.read(PATH)).isEqualTo(TEXT);
        assertThat(javac.check("-XepOpt:CacheLint:Review=true").output()).contains("Did you mean", "Review the fix: ");
    }
}
