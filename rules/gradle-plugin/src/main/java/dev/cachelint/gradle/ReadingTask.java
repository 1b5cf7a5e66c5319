package dev.cachelint.gradle;

import dev.cachelint.worker.SourceFolder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javax.inject.Inject;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.model.ObjectFactory;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.work.DisableCachingByDefault;

/** A job that changes no source, and so is up to date while nothing that it reads has changed. */
@DisableCachingByDefault(because = "Its inputs have absolute paths")
public abstract class ReadingTask extends JobTask {
    @Inject
    @SuppressWarnings("JavaxInjectOnAbstractMethod") // Gradle implements it.
    protected abstract ObjectFactory getObjects();

    /** Those in the usual places, such as {@code src/main/java}. */
    private List<Path> javaFolders() {
        return getModules().get().stream()
                .flatMap(module -> module.sources().stream()
                        .map(SourceFolder::path)
                        .filter(folder -> folder.endsWith("java")
                                && module.folder()
                                        .resolve("src")
                                        .equals(folder.resolve("../..").normalize())))
                .collect(Collectors.toList());
    }

    @InputFiles
    @IgnoreEmptyDirectories
    @PathSensitive(PathSensitivity.ABSOLUTE)
    protected FileCollection getSources() {
        ConfigurableFileCollection sources = getObjects().fileCollection();
        javaFolders()
                .forEach(folder ->
                        sources.from(getObjects().fileTree().from(folder).include("**/*.java")));
        File root = getRootFolder().get();
        return sources.from(new File(root, AnalysisInputs.SETTINGS), new File(root, AnalysisInputs.BASELINE));
    }

    /**
     * All else that is read, such as Spring's configuration files and Java in other places. Builds often copy or generate
     * these with a task of which this one cannot know, and Gradle would fail it for naming them as files.
     */
    @Input
    protected String getOtherSources() throws IOException {
        return inputsNow().digestWithout(javaFolders());
    }

    @Input
    protected String getProjects() {
        return getModules().get().toString();
    }
}
