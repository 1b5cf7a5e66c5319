package dev.cachelint.scanner.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.engine.finding.RuleId;
import dev.cachelint.engine.policy.settings.Spelling;
import dev.cachelint.scanner.Project;
import dev.cachelint.scanner.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RulePagesTest {
    @TempDir
    Path folder;

    private static String example(RuleId rule, String heading) {
        Matcher code = Pattern.compile("## " + heading + "\n\n```java\n(.*?)```", Pattern.DOTALL)
                .matcher(RulePage.of(rule).markdown());
        assertThat(code.find())
                .as("%s has an example under %s", rule.id(), heading)
                .isTrue();
        return code.group(1);
    }

    @ParameterizedTest
    @EnumSource(RuleId.class)
    void pageHasTheUsualParts(RuleId rule) {
        String page = RulePage.of(rule).markdown();

        assertThat(page).contains("Default level: " + Spelling.label(rule.defaultLevel()));
        assertThat(page.lines().filter(line -> line.startsWith("#")))
                .containsExactly(
                        "# " + rule.id(),
                        "## What it flags",
                        "## Why",
                        "## Bad",
                        "## Good",
                        "## Left alone",
                        "## Fix safety");
    }

    @ParameterizedTest
    @EnumSource(RuleId.class)
    void readmeLinksThePageInTheRowOfItsLevel(RuleId rule) throws IOException {
        assertThat(Files.readAllLines(Path.of("../../README.md")))
                .filteredOn(line ->
                        line.toLowerCase(Locale.ROOT).startsWith("| " + Spelling.label(rule.defaultLevel()) + " |"))
                .singleElement()
                .asString()
                .contains("[" + rule.id() + "](docs/rules/" + rule.id() + ".md)");
    }

    @Test
    void everyPageIsOfARule() throws IOException {
        try (Stream<Path> pages = Files.list(Path.of("../../docs/rules"))) {
            assertThat(pages.map(page -> page.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(Stream.of(RuleId.values())
                            .map(rule -> rule.id() + ".md")
                            .toList());
        }
    }

    @ParameterizedTest
    @EnumSource(RuleId.class)
    void examplesCompileAgainstTheRealJars(RuleId rule) throws IOException {
        Path bad = Files.writeString(folder.resolve("Bad.java"), "package bad; " + example(rule, "Bad"));
        Path good = Files.writeString(folder.resolve("Good.java"), "package good; " + example(rule, "Good"));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(messages, Locale.ROOT, UTF_8)) {
            List<String> options = List.of("-proc:none", "-d", folder.toString());

            assertThat(javac.getTask(null, files, messages, options, null, files.getJavaFileObjects(bad, good))
                            .call())
                    .as("%s", messages.getDiagnostics())
                    .isTrue();
        }
    }

    @ParameterizedTest
    @EnumSource(RuleId.class)
    void badExampleGivesJustItsRule(RuleId rule) throws IOException {
        assertThat(rulesFoundIn(example(rule, "Bad"))).containsExactly(rule);
    }

    @ParameterizedTest
    @EnumSource(RuleId.class)
    void goodExampleGivesNothing(RuleId rule) throws IOException {
        assertThat(rulesFoundIn(example(rule, "Good"))).isEmpty();
    }

    private List<RuleId> rulesFoundIn(String source) throws IOException {
        Files.writeString(folder.resolve("Example.java"), source);
        Report report = Project.open(folder).check(List.of(folder));
        assertThat(report.notices()).isEmpty();
        return report.diagnostics().stream()
                .map(diagnostic -> diagnostic.finding().rule())
                .toList();
    }
}
