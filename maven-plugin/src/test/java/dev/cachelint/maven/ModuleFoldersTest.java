package dev.cachelint.maven;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cachelint.worker.SourceFolder;
import java.nio.file.Path;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleFoldersTest {
    @Test
    void theOriginalOfAProcessedCopyIsChecked(@TempDir Path folder) {
        MavenProject module = new MavenProject();
        module.setFile(folder.resolve("pom.xml").toFile());
        module.getBuild().setDirectory("target");
        module.getBuild().setSourceDirectory("target/delombok");
        module.addCompileSourceRoot("target/delombok");

        assertThat(new ModuleFolders(module).all())
                .filteredOn(sources -> sources.contents() == SourceFolder.Contents.MAIN)
                .extracting(SourceFolder::path)
                .containsExactly(folder.resolve("src/main/java"));
    }
}
