package dev.cachelint.scanner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cachelint.engine.Analysis;
import dev.cachelint.engine.finding.Finding;
import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.baseline.Baseline;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.engine.policy.settings.Origin;
import dev.cachelint.engine.policy.settings.Policy;
import dev.cachelint.engine.source.Codebase;
import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.engine.source.Dependencies.Feature;
import dev.cachelint.scanner.report.Wording;
import dev.cachelint.scanner.syntax.JavaSource;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectTest {
    private static final String FAULTY = "class A { void f() { fault(1); } }";

    @TempDir
    Path root;

    private Path write(String name, String text) throws IOException {
        return write(name, text, UTF_8);
    }

    private Path write(String name, String text, Charset encoding) throws IOException {
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text, encoding);
    }

    private List<String> names(Project project) {
        return project.files().stream()
                .map(file -> Wording.path(root, file.path()))
                .toList();
    }

    private Review review(String path) {
        Project project = Project.open(root);
        project.files().forEach(JavaSource::unit);
        List<Finding> findings = project.files().stream()
                .flatMap(file -> Planted.in(file).stream())
                .toList();
        return new Review(
                project,
                new Analysis(findings, List.of(), inScope -> List.of(), List::of),
                List.of(root.resolve(path)));
    }

    private List<String> reportedFiles() {
        return review(".").report().diagnostics().stream()
                .map(found -> Wording.path(root, found.place().path()))
                .toList();
    }

    @Test
    void skipsOutputAndTestsButNotPackagesOfThoseNames() throws IOException {
        write("pom.xml", "<project/>");
        write("build/pom.xml", "<project/>");
        for (String name : List.of(
                "target/A",
                ".git/A",
                "src/test/java/A",
                "src/main/java/._A",
                "build/src/main/java/A",
                "src/main/java/build/A",
                "src/main/java/target/A",
                "src/main/java/test/A")) {
            write(name + ".java", FAULTY);
        }

        assertThat(reportedFiles())
                .containsExactly(
                        "build/src/main/java/A.java",
                        "src/main/java/build/A.java",
                        "src/main/java/target/A.java",
                        "src/main/java/test/A.java");
    }

    @Test
    void testsAndGeneratedSourcesAreOptIn() throws IOException {
        write("pom.xml", "<project/>");
        write("src/test/java/A.java", FAULTY);
        write("target/generated-sources/x/A.java", FAULTY);
        write("src/Marked.java", "@javax.annotation.Generated(\"x\") " + FAULTY);
        write("test/acme/A.java", "package acme; " + FAULTY);
        write("src/test/B.java", "package test; " + FAULTY);
        assertThat(reportedFiles()).containsExactly("src/test/B.java");

        write("cache-lint.properties", "tests = true\ngenerated = true");
        assertThat(reportedFiles()).hasSize(5);
    }

    @Test
    void excludedFilesAreSeenButNotReported() throws IOException {
        write("cache-lint.properties", "exclude = old\nrule.FixedTtl = warning");
        write("old/A.java", FAULTY);
        write("old/Broken.java", "class {");
        write("new/A.java", FAULTY);
        Report report = review(".").report();

        assertThat(names(Project.open(root))).contains("old/A.java");
        assertThat(report.diagnostics()).extracting(Diagnostic::level).containsExactly(Level.WARNING);
        assertThat(report.counts()).isEqualTo(new Report.Counts(1, 2, 0));
        assertThat(report.isComplete()).isTrue();
        assertThat(report.fails()).isFalse();
        assertThat(report.failingOn(FailOn.WARNING).fails()).isTrue();
    }

    @Test
    void readsEachFileOnceWhateverTheLinks() throws IOException {
        write("real/A.java", FAULTY);
        Files.createSymbolicLink(root.resolve("alias"), Path.of("real"));
        Files.createSymbolicLink(root.resolve("real/loop"), Path.of(".."));
        Files.createSymbolicLink(root.resolve("real/self"), Path.of("self"));
        Files.createSymbolicLink(root.resolve("B.java"), Path.of("real/A.java"));

        assertThat(reportedFiles()).containsExactly("real/A.java");
        assertThat(review("alias/A.java").report().diagnostics()).hasSize(1);
    }

    @Test
    void foldersWithTheirOwnSettingsAreTheirOwnProjects() throws IOException {
        write("A.java", "");
        write("inner/cache-lint.properties", "");
        write("inner/B.java", "");

        assertThat(Target.open(List.of(root, root.resolve("inner/B.java")), reader -> {}))
                .extracting(target -> names(target.project()))
                .containsExactly(List.of("A.java"), List.of("inner/B.java"));
    }

    @Test
    void decodesWithTheDeclaredEncoding() throws IOException {
        String source = "class A {\n String s = \"商品\"; }";
        Charset gbk = Charset.forName("GBK");
        Path file = write("app/A.java", source, gbk);
        assertThat(review(".").report().notices()).singleElement().satisfies(notice -> {
            assertThat(notice.isError()).isTrue();
            assertThat(notice.line()).isEqualTo(2);
            assertThat(notice.message()).contains("set 'encoding'");
        });

        SourceSet set = new SourceSet(file.getParent(), Origin.MAIN, Optional.of(gbk), Dependencies.UNKNOWN);
        assertThat(new ProjectReader(Policy.load(root))
                        .sourceSets(List.of(set))
                        .read()
                        .files()
                        .get(0)
                        .text())
                .isEqualTo(source);

        write("app/pom.xml", "<project/>");
        write(
                "pom.xml",
                "<project><properties><project.build.sourceEncoding>GBK</project.build.sourceEncoding></properties></project>");
        assertThat(Project.open(root).files().get(0).text()).isEqualTo(source);
    }

    @Test
    void aStrayByteInACommentChangesNothing() throws IOException {
        write("A.java", "// café\n" + FAULTY, Charset.forName("ISO-8859-1"));
        Report report = Project.open(root).check(List.of(root));

        assertThat(report.isComplete()).isTrue();
        assertThat(report.notices()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"})
    void wideEncodingsNeverPassAsClean(String encoding) throws IOException {
        write("A.java", FAULTY, Charset.forName(encoding));
        assertThat(Project.open(root).check(List.of(root)).isComplete()).isFalse();

        write("cache-lint.properties", "encoding = " + encoding);
        assertThat(reportedFiles()).containsExactly("A.java");
    }

    @Test
    void refusesAHugeFile() throws IOException {
        write("A.java", " ".repeat((8 << 20) + 1));

        assertThat(review(".").report().notices())
                .extracting(Notice::message)
                .singleElement()
                .asString()
                .contains("limit of 8 MB");
    }

    @Test
    void aBrokenFileSparesTheRest() throws IOException {
        write("A.java", FAULTY);
        write("B.java", "class B {\n int x = ; }");

        assertThat(review(".").report().diagnostics()).hasSize(1);
        assertThat(review(".").report().isComplete()).isFalse();
        assertThat(review("A.java").report().notices())
                .extracting(Notice::kind)
                .containsExactly(Notice.Kind.UNREADABLE_ELSEWHERE);
        assertThatThrownBy(review(".").baselineChange(true)::save).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aLimitOfTheAnalysisIsAnErrorAtItsMethod() throws IOException {
        Path file = write(
                "A.java",
                "class A { redis.clients.jedis.Jedis jedis;\n  void f(String key) {" + " key = key + key;".repeat(30)
                        + " jedis.setex(key, 60, key); } }");

        Report report = Project.open(root).check(List.of(root));

        assertThat(report.diagnostics()).isEmpty();
        assertThat(report.notices())
                .filteredOn(Notice::isError)
                .containsExactly(new Notice(
                        Notice.Kind.UNREADABLE,
                        file,
                        2,
                        3,
                        "could not be analysed: it needs more than 100000 characters for one key, which is the limit"));
    }

    @Test
    void reportsSuppressionsThatSuppressNothing() throws IOException {
        write("A.java", """
                class A {
                    @SuppressWarnings("FixedTtl") int a = fault(1), b;
                    @SuppressWarnings("NarrowJitter") int c, d;
                    int e = fault(2); // cache-lint:ignore FixedTTL
                    int f; // cache-lint:ignore
                }""");

        assertThat(review(".").report().notices())
                .extracting(notice -> notice.line() + " " + notice.message())
                .containsExactly(
                        "3 this suppression of NarrowJitter suppresses nothing; remove it",
                        "4 this suppresses nothing: unknown rule 'FixedTTL'; did you mean 'FixedTtl'?",
                        "5 this suppression names no rule; write // cache-lint:ignore RULE reason");
    }

    @Test
    void onlyNewFindingsPassTheBaseline() throws IOException {
        write("A.java", FAULTY);
        String first = review(".").report().diagnostics().get(0).identity();
        review(".").baselineChange(true).save();
        write("A.java", "\n\nclass A {\n  void f() {\n    fault( 1 );\n    fault(1);\n  }\n}");
        Report report = review(".").report();

        assertThat(report.baselined()).hasSize(1);
        assertThat(report.diagnostics()).singleElement().satisfies(copy -> {
            assertThat(copy.place().line()).isEqualTo(6);
            assertThat(copy.identity()).isNotEqualTo(first);
        });
    }

    @Test
    void aPartialRunTouchesOnlyItsPartOfTheBaseline() throws IOException {
        write("a/A.java", FAULTY);
        Path gone = write("b/A.java", FAULTY);
        review(".").baselineChange(true).save();
        Files.delete(gone);
        write("a/A.java", FAULTY.replace("1", "2"));

        assertThat(review("a").report().notices())
                .extracting(Notice::kind)
                .containsExactly(Notice.Kind.STALE_BASELINE_ENTRY);
        assertThat(review("a").baselineChange(true).after().entries())
                .extracting(entry -> entry.path() + " " + entry.code())
                .containsExactly("a/A.java fault(2)", "b/A.java fault(1)");
        assertThat(review(".").baselineChange(false).after()).isEqualTo(Baseline.EMPTY);

        write("cache-lint.properties", "rule.FixedTtl = off");
        assertThat(review(".").baselineChange(false).after().entries()).hasSize(2);
    }

    @Test
    void aModuleNeedsNoBuildFileOfItsOwn() throws IOException {
        write("build.gradle", "");
        write("a/src/main/java/A.java", FAULTY);
        write("b/build.gradle", "");
        write("b/code/A.java", FAULTY);

        assertThat(review(".").report().diagnostics())
                .extracting(Diagnostic::module)
                .containsExactly(root.resolve("a"), root.resolve("b"));
    }

    @Test
    void anEntryThatSharesOnlyItsCodeWithAFindingGetsANote() throws IOException {
        write("A.java", FAULTY);
        write(Baseline.FILE_NAME, "version 1\nOld.java | FixedTtl | Old.g | fault(1)\n");

        assertThat(review(".").report().notices())
                .singleElement()
                .satisfies(note ->
                        assertThat(note.message()).contains("Old.g (Old.java) now excuses the same code in A.f"));
    }

    @Test
    void aMovedEntryExcusesOneFindingWhicheverPartIsChecked() throws IOException {
        Path old = write("a/A.java", FAULTY);
        review(".").baselineChange(true).save();
        Files.delete(old);
        write("b/A.java", FAULTY);
        write("c/A.java", FAULTY);

        assertThat(review("a").report().notices()).isEmpty();
        assertThat(review("b").report().diagnostics()).isEmpty();
        assertThat(review("c").report().diagnostics()).hasSize(1);
        assertThat(review("a").baselineChange(false).after().entries())
                .extracting(Baseline.Entry::path)
                .containsExactly("b/A.java");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void rewritingTheBaselineKeepsItsCommentsAndMode() throws IOException {
        Path file = write(Baseline.FILE_NAME, "version 1\n# Until May.\nOld.java | FixedTtl | A.f | fault(1)\n");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw----"));
        write("A.java", FAULTY);

        review(".").baselineChange(true).save();

        assertThat(file).hasContent("version 1\n# Until May.\nA.java | FixedTtl | A.f | fault(1)\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-rw----");
    }

    @Test
    void aChangedSnapshotSharesTheOtherFiles() throws IOException {
        Path a = write("A.java", "class A {}");
        Path c = write("C.java", "class C {}");
        Project saved = Project.open(root);
        Project edited = saved.withText(a, "class Edited {}")
                .withText(root.resolve("B.java"), "")
                .withText(root.resolve("src/test/java/T.java"), "");

        assertThat(names(edited)).containsExactly("A.java", "B.java", "C.java");
        assertThat(edited.file(c).orElseThrow()).isSameAs(saved.file(c).orElseThrow());
        assertThat(edited.file(a).orElseThrow().text()).isEqualTo("class Edited {}");
        assertThat(edited.reread(a).file(a).orElseThrow().text()).isEqualTo("class A {}");
        assertThat(names(edited.reread(root.resolve("B.java")))).containsExactly("A.java", "C.java");
    }

    @Test
    void knowsWhatEachModuleHas() throws IOException {
        String runtime =
                "<dependencies><dependency><artifactId>cache-lint-runtime</artifactId>%s</dependency></dependencies>";
        write("a/pom.xml", "<project>" + runtime.formatted("") + "</project>");
        write(
                "b/pom.xml",
                "<project><dependencyManagement>" + runtime.formatted("") + "</dependencyManagement>"
                        + runtime.formatted("<scope>test</scope>") + "</project>");
        write("c/build.gradle", "// implementation 'dev.cachelint:cache-lint-runtime:1'");
        write("d/build.gradle", "implementation 'dev.cachelint:cache-lint-runtime:1'");
        for (String module : List.of("a", "b", "c", "d")) {
            write(module + "/A.java", "class A {}");
        }
        write("c/B.java", "import redis.clients.jedis.params.SetParams; class B {}");
        Codebase codebase = Project.open(root).codebase();

        assertThat(codebase.files())
                .extracting(file -> codebase.dependencies().apply(file).features())
                .containsExactly(
                        Set.of(Feature.RUNTIME),
                        Set.of(),
                        Set.of(Feature.JEDIS_SET_PARAMS),
                        Set.of(Feature.JEDIS_SET_PARAMS),
                        Set.of(Feature.RUNTIME));
    }
}
