package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Applies the safe fixes to the sources. Findings that are left do not fail this task. */
@UntrackedTask(because = "It edits the sources")
public abstract class FixTask extends JobTask {
    @Internal
    @Option(option = "review", description = "Include the fixes that a person must review.")
    public abstract Property<Boolean> getReview();

    @Internal
    @Option(option = "baselined", description = "Include the findings that are in the baseline.")
    public abstract Property<Boolean> getBaselined();

    @Internal
    @Option(option = "add-dependency", description = "Add the runtime library to the scripts that need it, and use it.")
    public abstract Property<Boolean> getAddDependency();

    @Internal
    @Option(option = "diff", description = "Change no source, and write a patch for git apply.")
    public abstract Property<Boolean> getDiff();

    @Internal
    public abstract RegularFileProperty getPatch();

    @InputFiles
    @PathSensitive(PathSensitivity.NONE)
    protected abstract ConfigurableFileCollection getLibraryLists();

    @TaskAction
    public void fix() throws IOException {
        Map<Path, Map<String, String>> libraries = LibrariesTask.read(getLibraryLists());
        File patch = getDiff().getOrElse(false) ? getPatch().get().getAsFile() : null;
        run(
                new Action.ApplyFixes(
                        getReview().getOrElse(false),
                        getBaselined().getOrElse(false),
                        getAddDependency().getOrElse(false),
                        patch),
                module -> module.having(libraries.getOrDefault(module.folder(), Collections.emptyMap())));
    }
}
