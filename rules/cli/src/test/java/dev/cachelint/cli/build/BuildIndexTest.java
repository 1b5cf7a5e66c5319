package dev.cachelint.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.SourceFolder;
import dev.cachelint.worker.SourceFolder.Contents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildIndexTest {
    private final BuildIndex index = new BuildIndex();

    @TempDir
    Path root;

    private BuildModule first;
    private BuildModule second;

    @BeforeEach
    void makeBuild() throws IOException {
        Files.createFile(root.resolve("cache-lint.properties"));
        first = module("first");
        second = module("second");
        write("first/src/Any.java");
        write("second/src/Any.java");
    }

    @Test
    void modulesShareOneAnalysisThoughGeneratorsRunBetweenThem() throws IOException {
        Target before = target(first, "");
        write("second/out/Any.java");

        assertThat(target(second, "").project()).isSameAs(before.project());
    }

    @Test
    void aFolderThatAPluginFillsLaterIsChecked() throws IOException {
        Files.writeString(root.resolve("cache-lint.properties"), "generated = true");
        Files.createFile(root.resolve("second/pom.xml"));
        assertThat(target(first, "").check().counts().files()).isEqualTo(1);
        write("second/out/Any.java");

        assertThat(target(second, "").check().counts().files()).isEqualTo(2);
    }

    @Test
    void whatIsCompiledIsCheckedThoughGitIgnoresIt() throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q")
                        .directory(root.toFile())
                        .start()
                        .waitFor())
                .isZero();
        Files.writeString(root.resolve(".gitignore"), "build/\n");
        write("first/src/build/Any.java");

        assertThat(target(first, "").check().counts().files()).isEqualTo(2);
    }

    @Test
    void generatedFilesInAMainFolderCountAsSkipped() throws IOException {
        write("first/src/generated/Any.java");

        assertThat(target(first, "").check().counts()).isEqualTo(new Report.Counts(1, 1, 0));
    }

    @Test
    void anotherStampHasTheSourcesReadAgain() throws IOException {
        assertThat(target(first, "old").check().counts().files()).isEqualTo(1);
        write("first/src/Other.java");

        assertThat(target(first, "new").check().counts().files()).isEqualTo(2);
    }

    @Test
    void aResourceFolderRoundOtherModulesDoesNotSelectThem() {
        BuildModule top =
                new BuildModule(root.toFile(), List.of(new SourceFolder(root, Contents.RESOURCES, null)), Map.of());

        assertThat(target(top, "").check().sawJava()).isFalse();
    }

    private Target target(BuildModule module, String stamp) {
        BuildJob job = new BuildJob(
                BuildJob.BuildTool.MAVEN, new Action.CheckSources(), root.toFile(), List.of(first, second), stamp);
        return index.targets(job, List.of(module)).get(0);
    }

    private BuildModule module(String name) {
        Path folder = root.resolve(name);
        return new BuildModule(
                folder.toFile(),
                List.of(
                        new SourceFolder(folder.resolve("src"), Contents.MAIN, null),
                        new SourceFolder(folder.resolve("out"), Contents.GENERATED, null)),
                Map.of());
    }

    private void write(String name) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), "class Any {}");
    }
}
