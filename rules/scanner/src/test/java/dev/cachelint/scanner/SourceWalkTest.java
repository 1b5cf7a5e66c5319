package dev.cachelint.scanner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceWalkTest {
    @TempDir
    Path root;

    @BeforeEach
    void startARepository() throws Exception {
        write("pom.xml", "<project/>");
        write("src/main/java/A.java", "class A {}");
        git("init", "--quiet");
    }

    private void write(String path, String text) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.writeString(root.resolve(path), text);
    }

    private void git(String... arguments) throws Exception {
        Stream<String> git = Stream.of("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid");
        Process run = new ProcessBuilder(
                        Stream.concat(git, Stream.of(arguments)).toList())
                .directory(root.toFile())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        assertThat(run.waitFor()).isZero();
    }

    private List<String> read(String... named) {
        return Target.open(Stream.of(named).map(root::resolve).toList(), reader -> {}).stream()
                .flatMap(target -> target.project().files().stream())
                .map(file -> root.relativize(file.path()).toString())
                .toList();
    }

    @Test
    void whatGitIgnoresIsLeftUnlessItIsNamed() throws IOException {
        write(".gitignore", "backup/\r\nScratch.java\r\n");
        write("backup/old copy/B.java", "class B {}");
        write("src/main/java/Scratch.java", "class Scratch {}");

        assertThat(read(".")).containsExactly("src/main/java/A.java");
        assertThat(read("backup")).contains("backup/old copy/B.java");
        assertThat(read(".", "backup")).contains("backup/old copy/B.java");
        assertThat(read("src/main/java/Scratch.java")).contains("src/main/java/Scratch.java");
    }

    @Test
    void aTrackedPackageIsReadThoughAPatternMatchesIt() throws Exception {
        write(".gitignore", "cache/\n");
        write("src/main/java/cache/B.java", "class B {}");
        git("add", "--force", "src");

        assertThat(read(".")).contains("src/main/java/cache/B.java");
    }

    @Test
    void aProjectInsideAnIgnoredFolderIsReadWhole() throws IOException {
        write(".gitignore", "downloads/\n");
        write("downloads/shop/cache-lint.properties", "");
        write("downloads/shop/src/main/java/B.java", "class B {}");

        assertThat(read("downloads/shop")).containsExactly("downloads/shop/src/main/java/B.java");
    }

    @Test
    void anotherBranchsCheckoutIsLeftUnlessItIsNamed() throws Exception {
        write("cache-lint.properties", "");
        git("add", ".");
        git("commit", "--quiet", "--message", "Start");
        git("worktree", "add", "trees/hotfix");

        assertThat(read(".")).containsExactly("src/main/java/A.java");
        assertThat(read(".", "trees/hotfix")).hasSize(2);
        assertThat(read("trees/hotfix")).containsExactly("trees/hotfix/src/main/java/A.java");
    }

    @ParameterizedTest
    @CsvSource({
        "api/src, false",
        "api/src/main, false",
        "api/src/main/java, false",
        "src/main/java/shop, false",
        "src/test/java, true",
        "src/main/resources/static, true",
        "latest, true"
    })
    void aSourceFolderThatIsADanglingLinkIsAnError(String path, boolean complete) throws IOException {
        Files.createDirectories(root.resolve(path).getParent());
        Files.createSymbolicLink(root.resolve(path), root.resolve("gone"));

        assertThat(Project.open(root).check(List.of(root)).isComplete()).isEqualTo(complete);
    }
}
