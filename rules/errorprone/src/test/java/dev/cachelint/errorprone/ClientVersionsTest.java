package dev.cachelint.errorprone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.github.javaparser.JavaParser;
import com.github.javaparser.ParserConfiguration;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.NullLiteralExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import dev.cachelint.errorprone.harness.Checkout;
import dev.cachelint.errorprone.harness.Fixture;
import dev.cachelint.errorprone.harness.Outcome;
import dev.cachelint.errorprone.harness.Setup;
import dev.cachelint.errorprone.harness.Stack;
import dev.cachelint.errorprone.harness.Workspace;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.Fixer;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What compiles against the first or the newest release of each client still does once it is fixed. A fixture uses calls
 * of many ages, so it first loses the members that those releases cannot compile.
 */
class ClientVersionsTest {
    private static final Pattern ERROR = Pattern.compile("(?m)^(.+\\.java):(\\d+): error: ");

    @TempDir
    Path folder;

    static Stream<Arguments> fixtures() {
        return Fixture.all().stream()
                .filter(fixture -> fixture.toString().startsWith("fix-"))
                .flatMap(fixture -> Stream.of(Stack.FIRST, Stack.NEW).map(stack -> arguments(fixture, stack)));
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void fixedFixturesCompile(Fixture fixture, Stack stack) {
        assertFixesCompile(fixture.copyTo(folder.resolve("original")), stack);
    }

    /** They have every kind of rewrite, and are run on the newest releases. */
    @Test
    void theDifferentialProgramsCompileAgainstTheFirstReleases() {
        Workspace programs = new Workspace(folder.resolve("original"));
        Stream.of("rows", "any", "recent", "jedis-2", "unseen")
                .forEach(name -> programs.copy(Checkout.PROGRAMS.resolve(name)));

        assertFixesCompile(programs, Stack.FIRST);
    }

    private void assertFixesCompile(Workspace original, Stack stack) {
        Setup known = Setup.of(stack);
        prune(original, known.jdkAlone());
        int applied = 0;
        for (Setup setup : List.of(
                known,
                known.jdkAlone(),
                known.versionsUnknown(),
                known.jdkAlone().versionsUnknown())) {
            Workspace project = new Workspace(folder.resolve(setup.toString())).copy(original.root());
            // Where the versions are unknown, a fix that needs a newer client is for review.
            FixOutcome outcome = setup.fix(project, new Fixer(setup.versionsKnown() || stack == Stack.NEW, false));
            if (!outcome.changes().isEmpty()) {
                compile(project, setup).assertPasses();
            }
            applied += outcome.applied().size();
        }
        assertThat(applied).isPositive();
    }

    private static Outcome compile(Workspace project, Setup setup) {
        return project.javac()
                .classpath(setup.classpath())
                .options("--should-stop=ifError=FLOW")
                .compile();
    }

    private static void prune(Workspace project, Setup setup) {
        for (Outcome outcome = compile(project, setup); outcome.status() != 0; outcome = compile(project, setup)) {
            Map<String, List<Integer>> lines = ERROR.matcher(outcome.output())
                    .results()
                    .collect(Collectors.groupingBy(
                            error -> error.group(1),
                            Collectors.mapping(error -> Integer.valueOf(error.group(2)), Collectors.toList())));
            assertThat(lines).as(outcome.output()).isNotEmpty();
            lines.forEach((file, broken) -> {
                String pruned = without(broken, project.read(file));
                assertThat(pruned).isNotEqualTo(project.read(file));
                project.write(file, pruned);
            });
        }
    }

    private static String without(List<Integer> lines, String source) {
        CompilationUnit unit = new JavaParser(
                        new ParserConfiguration().setLanguageLevel(ParserConfiguration.LanguageLevel.JAVA_17))
                .parse(source)
                .getResult()
                .orElseThrow();
        List<Node> broken = lines.stream()
                .map(line -> unit.findFirst(Node.class, node -> isPart(node) && holds(node, line))
                        .orElseThrow())
                .toList();
        for (Node node : broken) {
            if (node instanceof ConstructorDeclaration constructor) {
                // Without it the final fields would go too, and all that uses them.
                constructor.setBody(new BlockStmt().addStatement(new ThrowStmt(new NullLiteralExpr())));
            } else {
                node.remove();
            }
        }
        return unit.toString();
    }

    private static boolean isPart(Node node) {
        return node instanceof ImportDeclaration
                || (node instanceof BodyDeclaration<?> && !(node instanceof TypeDeclaration<?>));
    }

    private static boolean holds(Node node, int line) {
        return node.getRange()
                .filter(range -> range.begin.line <= line && line <= range.end.line)
                .isPresent();
    }
}
