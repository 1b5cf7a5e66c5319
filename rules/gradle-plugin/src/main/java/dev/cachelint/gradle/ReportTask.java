package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import java.io.File;
import java.io.IOException;
import org.gradle.api.GradleException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.plugins.ExtraPropertiesExtension;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Writes the findings of its project and all below it to a file. They do not fail this task. */
@DisableCachingByDefault(because = "Its inputs have absolute paths")
public abstract class ReportTask extends ReadingTask {
    @Input
    @Option(option = "format", description = "html, json, sarif, github or text.")
    public abstract Property<String> getFormat();

    @OutputFile
    public abstract RegularFileProperty getOutput();

    @Option(option = "output", description = "The file to write, from the root project's folder.")
    public void useOutput(String path) {
        File file = getRootFolder().get().toPath().resolve(path).normalize().toFile();
        // Gradle gives an option to every task of this name.
        ExtraPropertiesExtension shared =
                getProject().getRootProject().getExtensions().getExtraProperties();
        String claim = "cachelint.report " + file;
        if (shared.has(claim) && !getPath().equals(shared.get(claim))) {
            throw new GradleException(
                    "Both " + shared.get(claim) + " and " + getPath() + " would write " + path
                            + ". Name one task; :cacheLintReport, with the plugin in the root project, covers the whole build.");
        }
        shared.set(claim, getPath());
        getOutput().set(file);
    }

    @TaskAction
    public void report() throws IOException {
        run(new Action.WriteReport(getFormat().get(), getOutput().get().getAsFile()), module -> module);
    }
}
