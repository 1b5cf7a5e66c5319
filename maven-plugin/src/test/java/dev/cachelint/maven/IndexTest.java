package dev.cachelint.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.scanner.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexTest {
    @TempDir
    Path root;

    private MavenProject first;
    private MavenProject second;
    private Index index;

    @BeforeEach
    void makeReactor() throws IOException {
        Files.createFile(root.resolve("cache-lint.properties"));
        first = module("first");
        second = module("second");
        index = new Index(List.of(first, second));
    }

    @Test
    void modulesShareOneAnalysisThoughGeneratorsRunBetweenThem() throws Exception {
        Target before = target(first);
        addSources(second, "target/generated-sources/stubs");
        assertThat(target(second).project().analysis())
                .isSameAs(before.project().analysis());
    }

    @Test
    void aFolderThatAPluginAddsLaterIsChecked() throws Exception {
        Files.writeString(root.resolve("cache-lint.properties"), "generated = true");
        assertThat(target(first).check().counts().files()).isEqualTo(1);
        addSources(second, "target/generated-sources/stubs");
        assertThat(target(second).check().counts().files()).isEqualTo(2);
    }

    @Test
    void theOriginalOfAProcessedCopyIsChecked() throws Exception {
        second.getCompileSourceRoots().clear();
        second.getBuild().setSourceDirectory("target/delombok");
        addSources(second, "target/delombok");
        assertThat(target(second).check().counts().files()).isEqualTo(1);
    }

    private Target target(MavenProject module) throws Exception {
        return index.targets(List.of(module)).get(0);
    }

    private MavenProject module(String name) throws IOException {
        MavenProject module = new MavenProject();
        module.setArtifactId(name);
        module.setFile(root.resolve(name).resolve("pom.xml").toFile());
        module.getBuild().setDirectory("target");
        module.getBuild().setSourceDirectory("src/main/java");
        addSources(module, "src/main/java");
        return module;
    }

    private static void addSources(MavenProject module, String folder) throws IOException {
        Path sources = Files.createDirectories(module.getBasedir().toPath().resolve(folder));
        Files.writeString(sources.resolve("Any.java"), "class Any {}");
        module.addCompileSourceRoot(sources.toString());
    }
}
