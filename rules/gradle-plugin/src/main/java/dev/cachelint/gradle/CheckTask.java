package dev.cachelint.gradle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cachelint.worker.Action;
import java.io.IOException;
import java.nio.file.Files;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.options.Option;
import org.gradle.work.DisableCachingByDefault;

/** Reports findings, and fails on errors. It compiles nothing and resolves no dependency. */
@DisableCachingByDefault(because = "Its inputs have absolute paths")
public abstract class CheckTask extends ReadingTask {
    @Input
    @Optional
    @Option(option = "fail-on", description = "The least level that fails: error, warning or never.")
    public abstract Property<String> getFailOn();

    /** What the last run that passed printed. */
    @OutputFile
    public abstract RegularFileProperty getLog();

    @TaskAction
    public void check() throws IOException {
        String printed = run(
                new Action.CheckSources(), module -> module.selected(getFailOn().getOrNull()));
        Files.write(getLog().get().getAsFile().toPath(), printed.getBytes(UTF_8));
    }
}
