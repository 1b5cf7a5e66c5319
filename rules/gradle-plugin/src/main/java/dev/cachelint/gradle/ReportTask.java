package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import java.io.IOException;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Writes the findings to a file. They do not fail this task. */
@DisableCachingByDefault(because = "Its inputs have absolute paths")
public abstract class ReportTask extends ReadingTask {
    @Input
    @Option(option = "format", description = "html, json, sarif, github or text.")
    public abstract Property<String> getFormat();

    @OutputFile
    public abstract RegularFileProperty getOutput();

    @Option(option = "output", description = "The file to write, from the root project's folder.")
    public void useOutput(String path) {
        getOutput().set(getRootFolder().get().toPath().resolve(path).normalize().toFile());
    }

    @TaskAction
    public void report() throws IOException {
        run(new Action.WriteReport(getFormat().get(), getOutput().get().getAsFile()), module -> module);
    }
}
