package dev.cachelint.errorprone.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.byLessThan;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.errorprone.harness.Checkout;
import dev.cachelint.errorprone.harness.Clients;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.runtime.testing.RedisServer;
import dev.cachelint.scanner.SourceSet;
import dev.cachelint.scanner.Target;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.Fixer;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs programs on a real Redis before and after {@code fix --review}. Each public method of a program is a case, and the
 * first word of its name says what alone may differ.
 */
class DifferentialTest {
    private static final Path PROGRAMS =
            Checkout.REPOSITORY.resolve("rules/errorprone/src/test/resources/differential");
    private static final List<String> ON_ANY_CLIENT = List.of("JoinedWrites", "SpreadTtls", "MistakenCalls");
    private static final List<String> ALL =
            Stream.concat(ON_ANY_CLIENT.stream(), Stream.of("HandMadeLocks")).toList();
    private static final long HOUR = 3_600_000;
    private static final List<AutoCloseable> OPEN = new ArrayList<>();

    private static RedisServer redis;

    @TempDir
    Path folder;

    @BeforeAll
    static void startRedis() {
        redis = RedisServer.start();
    }

    @AfterAll
    static void stop() throws Exception {
        try {
            for (AutoCloseable each : OPEN) {
                each.close();
            }
        } finally {
            redis.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> withTheRuntimeLibrary() throws Exception {
        return compare(project(Clients.COMMON), EnumSet.allOf(Feature.class), ALL, Set.of());
    }

    @TestFactory
    Stream<DynamicTest> withTheJdkAlone() throws Exception {
        return compare(
                project(Clients.COMMON),
                EnumSet.complementOf(EnumSet.of(Feature.RUNTIME)),
                ALL,
                Set.of(
                        "joinedCounter",
                        "joinedWindow",
                        "joinedInWrappers",
                        "joinedInAnAssignment",
                        "joinedNullsAndNothing",
                        "joinedCollections",
                        "joinedBatch"));
    }

    /** Nothing is known of the clients' versions, as on the command line. */
    @TestFactory
    Stream<DynamicTest> onTheOldestClients() throws Exception {
        return compare(project(Clients.OLD), EnumSet.of(Feature.RUNTIME), ON_ANY_CLIENT, Set.of());
    }

    @Test
    void theFixedProgramsCompileAgainstTheNewestClients() {
        for (Set<Feature> features : List.of(EnumSet.allOf(Feature.class), EnumSet.noneOf(Feature.class))) {
            Workspace project = project(Clients.NEW);
            fix(project, features);
            project.javac().compile().assertPasses();
        }
    }

    private Workspace project(Clients clients) {
        Workspace project = new Workspace(
                        folder.resolve(String.valueOf(Checkout.children(folder).size())))
                .copy(PROGRAMS.resolve("any"))
                .write("dependencies.txt", clients.name().toLowerCase(Locale.ROOT));
        return clients == Clients.OLD ? project : project.copy(PROGRAMS.resolve("since-2.1"));
    }

    private static FixOutcome fix(Workspace project, Set<Feature> features) {
        SourceSet sources = new SourceSet(project.root(), Origin.MAIN, Optional.empty(), new Dependencies(features));
        FixOutcome outcome = new Fixer(true, false)
                .apply(Target.open(List.of(project.root()), reader -> reader.sourceSets(List.of(sources)))
                        .get(0));
        assertThat(outcome.isComplete()).as("%s", outcome.skipped()).isTrue();
        return outcome;
    }

    private static Stream<DynamicTest> compare(
            Workspace project, Set<Feature> features, List<String> programs, Set<String> unfixed) throws Exception {
        List<Path> libraries = features.contains(Feature.RUNTIME)
                ? project.clients().classpath()
                : project.clients().withoutRuntime();
        List<Path> running = Stream.concat(libraries.stream(), Checkout.jars("clients/running").stream())
                .toList();
        URLClassLoader clients = loader(running, ClassLoader.getPlatformClassLoader());
        project.javac().into("target/before").compile().assertPasses();
        FixOutcome outcome = fix(project, features);
        project.javac()
                .classpath(libraries)
                .options("--release", "8")
                .into("target/after")
                .compile()
                .assertPasses();
        assertThat(outcome.applied())
                .extracting(FixOutcome.Applied::rule)
                .contains(RuleId.NON_ATOMIC_EXPIRE, RuleId.FIXED_TTL);

        Object before = shop(project, "target/before", clients);
        Object after = shop(project, "target/after", clients);
        OPEN.add(clients);
        List<DynamicTest> cases = new ArrayList<>();
        for (String program : programs) {
            for (Method method : before.getClass()
                    .getClassLoader()
                    .loadClass("shop." + program)
                    .getMethods()) {
                String name = method.getName();
                if (!method.getDeclaringClass().equals(Object.class)) {
                    cases.add(dynamicTest(
                            name,
                            () -> assertOnlyTheFaultDiffers(
                                    unfixed.contains(name) ? "same" : name.split("[A-Z]", 2)[0],
                                    run(before, program, name),
                                    run(after, program, name))));
                }
            }
        }
        return cases.stream();
    }

    private static URLClassLoader loader(List<Path> entries, ClassLoader parent) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), parent);
    }

    private static Object shop(Workspace project, String classes, ClassLoader clients) throws Exception {
        ClassLoader loader = loader(List.of(project.root().resolve(classes)), clients);
        AutoCloseable shop = (AutoCloseable) within(
                loader,
                () -> loader.loadClass("shop.Shop")
                        .getConstructor(String.class, int.class)
                        .newInstance(RedisServer.HOST, redis.port()));
        OPEN.add(shop);
        return shop;
    }

    private static Run run(Object shop, String program, String method) throws Exception {
        ClassLoader loader = shop.getClass().getClassLoader();
        Object instance = loader.loadClass("shop." + program)
                .getConstructor(shop.getClass())
                .newInstance(shop);
        return Run.of(
                () -> within(loader, () -> instance.getClass().getMethod(method).invoke(instance)), redis);
    }

    /** Spring and its pool load classes through the thread's loader. */
    private static Object within(ClassLoader loader, Callable<?> work) throws Exception {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return work.call();
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }

    private static void assertOnlyTheFaultDiffers(String difference, Run before, Run after) {
        assertThat(after.result()).isEqualTo(before.result());
        switch (difference) {
            case "same" -> assertSameEntries(before, after);
            case "joined" -> {
                assertSameEntries(before, after);
                assertThat(before.commands()).containsAnyOf("EXPIRE", "PEXPIRE");
                assertThat(after.commands()).doesNotContain("EXPIRE", "PEXPIRE");
            }
            case "spread" -> {
                assertThat(after.values()).isEqualTo(before.values());
                assertThat(after.ttls().values())
                        .allSatisfy(ttl -> assertThat(ttl).isBetween(HOUR * 4 / 5 - after.elapsed(), HOUR));
                // The clock's remainder may tick once, and so give two values.
                assertThat(minutes(before)).isLessThanOrEqualTo(3);
                assertThat(minutes(after)).isGreaterThan(4);
            }
            case "released" -> {
                assertThat(before.values()).isEmpty();
                assertThat(after.values().values()).containsExactly("[next holder]");
            }
            case "leased" -> {
                assertThat(after.values()).isEqualTo(before.values());
                assertThat(before.ttls().values()).containsExactly(-1L);
                assertThat(after.ttls().values())
                        .allSatisfy(ttl -> assertThat(ttl).isBetween(1L, 30_000L));
            }
            case "mistaken" -> {
                assertThat(before.values().values()).containsExactly("[" + "\0".repeat(60) + "1234]");
                assertThat(after.values().values()).containsExactly("[1234]");
                assertThat(after.ttls().values())
                        .allSatisfy(ttl -> assertThat(ttl).isBetween(1L, 60_000L));
            }
            default -> throw new IllegalArgumentException(difference);
        }
    }

    private static void assertSameEntries(Run before, Run after) {
        assertThat(after.values()).isEqualTo(before.values());
        before.ttls()
                .forEach((key, ttl) -> assertThat(after.ttls().get(key))
                        .as(key)
                        .isCloseTo(ttl, byLessThan(ttl < 0 ? 1 : Math.max(before.elapsed(), after.elapsed()))));
    }

    /** In how many different minutes the keys expire. */
    private static long minutes(Run run) {
        return run.ttls().values().stream().map(ttl -> ttl / 60_000).distinct().count();
    }
}
