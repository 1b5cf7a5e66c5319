package dev.cachelint.errorprone.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.errorprone.harness.Checkout;
import dev.cachelint.errorprone.harness.Setup;
import dev.cachelint.errorprone.harness.Stack;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.runtime.testing.RedisServer;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.Fixer;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs programs on a real Redis before and after {@code fix --review}. Only a case's {@link Difference} may show. */
class DifferentialTest {
    private static final List<String> OLDEST = List.of("rows", "any", "jedis-2");
    private static final List<String> ALL = List.of("rows", "any", "recent");
    private static final List<String> MANAGERS = List.of("rows", "annotated", "managers");

    // What has no fix in some setups, by what the fix needs.
    private static final String SPRING_ADAPTER = """
            joinedCounter joinedWindow joinedInWrappers joinedInAnAssignment joinedNullsAndNothing joinedCollections
            joinedOtherCollections joinedSteps joinedBatch joinedBatchUnderACondition spreadWholeBatch
            repeatedForTheReplyOfTheExpire repeatedForSeveralWrites joinedForAnyTtl
            joinedNullsOnEachDriver joinedListsOfObjects joinedThroughRawViews
            """;
    private static final String JEDIS_ADAPTER = " joinedWholeHash joinedWithTheirReplies ";
    private static final String LETTUCE_ADAPTER = " joinedByTheAdapter joinedWindowByTheAdapter releasedOnLettuce ";
    private static final String TTL_FUNCTION = " spreadDrawInALocal spreadDrawInTheArgument ";
    private static final String SET_PARAMS = " joinedClaims leasedOnJedis ";
    private static final String SCRIPTS_IN_PIPELINES = " joinedInAScript joinedInAPipelinedScript ";

    private static RedisServer redis;

    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @TempDir
    Path folder;

    @BeforeAll
    static void startRedis() {
        redis = RedisServer.start();
    }

    @AfterAll
    static void stopRedis() {
        redis.close();
    }

    @AfterEach
    void disconnect() throws Exception {
        for (AutoCloseable each : open) {
            each.close();
        }
    }

    @TestFactory
    List<DynamicTest> withTheRuntimeLibrary() throws Exception {
        return compare(Setup.of(Stack.COMMON), ALL, "");
    }

    @TestFactory
    List<DynamicTest> withTheJdkAlone() throws Exception {
        return compare(
                Setup.of(Stack.COMMON).jdkAlone(),
                ALL,
                SPRING_ADAPTER + JEDIS_ADAPTER + LETTUCE_ADAPTER + "LocalCaches spreadDrawInALocal");
    }

    @TestFactory
    List<DynamicTest> onTheOldestClients() throws Exception {
        return compare(
                Setup.of(Stack.OLD),
                OLDEST,
                SPRING_ADAPTER + JEDIS_ADAPTER + TTL_FUNCTION + SET_PARAMS + SCRIPTS_IN_PIPELINES);
    }

    @TestFactory
    List<DynamicTest> onSpringBoot2() throws Exception {
        return compare(Setup.of(Stack.BOOT_2), ALL, JEDIS_ADAPTER + TTL_FUNCTION + SCRIPTS_IN_PIPELINES);
    }

    @TestFactory
    List<DynamicTest> onTheNewestClients() throws Exception {
        return compare(Setup.of(Stack.NEW).versionsUnknown(), ALL, "joinedWithTheirReplies");
    }

    @TestFactory
    List<DynamicTest> roundTheWriterOfAManager() throws Exception {
        return compare(Setup.of(Stack.BOOT_2), MANAGERS, "");
    }

    /** Where the linter cannot know that a TTL function would do. */
    @TestFactory
    List<DynamicTest> roundTheWriterOfTheNewestManager() throws Exception {
        return compare(Setup.of(Stack.NEW).versionsUnknown(), MANAGERS, "");
    }

    @TestFactory
    List<DynamicTest> inTheManagerThatSpringBoot2Builds() throws Exception {
        return compare(Setup.of(Stack.BOOT_2), List.of("rows", "annotated", "boot"), "");
    }

    /** @param unfixed the programs and cases that have no fix in this setup */
    private List<DynamicTest> compare(Setup setup, List<String> folders, String unfixed) throws Exception {
        Workspace project = new Workspace(folder);
        folders.forEach(name -> project.copy(Checkout.PROGRAMS.resolve(name)));
        URLClassLoader libraries = Application.loader(setup.classpath(), ClassLoader.getPlatformClassLoader());
        open.push(libraries);
        Application before = start(project, setup, "target/before", libraries);
        FixOutcome outcome = setup.fix(project, new Fixer(true, false));
        if (unfixed.isEmpty()) {
            // Or a case that must stay the same could pass without being rewritten.
            assertThat(outcome.report().diagnostics())
                    .filteredOn(left -> left.finding().rule() != RuleId.CACHE_WITHOUT_EXPIRY)
                    .extracting(left -> left.place().path().getFileName() + ":"
                            + left.place().line())
                    .isEmpty();
        }
        Application after = start(project, setup, "target/after", libraries);

        List<String> left = List.of(unfixed.split("\\s+", -1));
        List<DynamicTest> cases = new ArrayList<>();
        for (Path file : project.javaFiles("")) {
            String program = file.getFileName().toString().replace(".java", "");
            for (String name : before.cases(program)) {
                Difference difference =
                        Stream.of(program, name).anyMatch(left::contains) ? Difference.UNFIXED : Difference.of(name);
                cases.add(dynamicTest(program + "." + name, () -> {
                    try {
                        difference.assertIsAll(before.run(program, name), after.run(program, name));
                    } catch (AssertionError | ReflectiveOperationException e) {
                        // Surefire shows only the number of a dynamic test.
                        throw new AssertionError(program + "." + name + " on " + setup, e);
                    }
                }));
            }
        }
        return cases;
    }

    private Application start(Workspace project, Setup setup, String classes, ClassLoader libraries) throws Exception {
        project.javac()
                .classpath(setup.classpath())
                .options(
                        "--release",
                        "8",
                        "-sourcepath",
                        Checkout.PROGRAMS.resolve("unseen").toString())
                .into(classes)
                .compile()
                .assertPasses();
        Application application = new Application(folder.resolve(classes), libraries, redis);
        open.push(application);
        return application;
    }
}
