package dev.cachelint.errorprone.mutation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.Fix;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.Project;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import spoon.reflect.code.CtInvocation;
import spoon.reflect.declaration.CtType;

/** One statement turns a cache into state, and then no fix of its TTL is safe. */
class CacheIntoStateTest {
    private static final String CACHES = """
            import java.time.Duration;
            import java.util.concurrent.TimeUnit;
            import org.springframework.data.redis.core.StringRedisTemplate;

            class Caches {
                interface Rows {
                    String selectById(long id);
                    void insert(long id);
                    void charge(long id);
                }

                private StringRedisTemplate redis;
                private Rows rows;

                String fillsOnMiss(long id) {
                    String row = redis.opsForValue().get("author:" + id);
                    if (row == null) {
                        row = rows.selectById(id);
                        redis.opsForValue().set("author:" + id, row, Duration.ofHours(1));
                    }
                    return row;
                }

                String returnsOnHit(long id) {
                    String row = redis.opsForValue().get("series:" + id);
                    if (row != null) {
                        return row;
                    }
                    String loaded = rows.selectById(id);
                    redis.opsForValue().set("series:" + id, loaded, 30, TimeUnit.MINUTES);
                    return loaded;
                }
            }
            """;

    enum Change {
        WRITE_BACK_ON_HIT("if (row != null) redis.opsForValue().set(%s, row + id, Duration.ofHours(1));"),
        COUNT_IN_REDIS("redis.opsForValue().increment(%s);"),
        INSERT_ON_MISS("rows.insert(id);"),
        CHARGE_ON_MISS("rows.charge(id);");

        private final String statement;

        Change(String statement) {
            this.statement = statement;
        }
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void theSafeFixDisappears(Change change) {
        Workspace project = new Workspace(folder).write("Caches.java", CACHES);
        assertThat(safeFixes(project)).isEqualTo(2);

        CtType<?> type = Model.typesOf(project).get(0);
        Draft draft = new Draft(type);
        for (CtInvocation<?> call : draft.all(CtInvocation.class)) {
            String name = call.getExecutable().getSimpleName();
            boolean onMiss = change == Change.INSERT_ON_MISS || change == Change.CHARGE_ON_MISS;
            if (onMiss && name.equals("set")) {
                draft.insert(Draft.start(call), change.statement);
            } else if (!onMiss && name.equals("get")) {
                draft.insert(
                        Draft.end(call) + 1,
                        change.statement.formatted(
                                draft.text(call.getArguments().get(0))));
            }
        }
        project.write("Caches.java", draft.result());

        project.javac().compile().assertPasses();
        assertThat(safeFixes(project)).as(draft.result()).isZero();
    }

    private static long safeFixes(Workspace project) {
        return Project.open(project.root()).check(List.of(project.root())).diagnostics().stream()
                .filter(found -> found.finding().fix().filter(Fix::isSafe).isPresent())
                .count();
    }
}
