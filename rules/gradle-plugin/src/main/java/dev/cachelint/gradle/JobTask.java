package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.JobResult;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.gradle.api.DefaultTask;
import org.gradle.api.logging.LogLevel;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.VerificationException;
import org.gradle.work.DisableCachingByDefault;

/** Has the worker do one job. */
@DisableCachingByDefault(because = "Its inputs have absolute paths")
public abstract class JobTask extends DefaultTask {
    @Internal
    protected abstract Property<WorkerService> getWorker();

    @Internal
    protected abstract Property<File> getJava();

    /** What reported paths are relative to. */
    @Internal
    protected abstract Property<File> getRootFolder();

    @Internal
    protected abstract ListProperty<BuildModule> getModules();

    @Internal
    protected abstract ListProperty<File> getBuildFolders();

    final AnalysisInputs inputsNow() throws IOException {
        return new AnalysisInputs(
                getRootFolder().get().toPath(),
                getModules().get(),
                getBuildFolders().get());
    }

    /** Logs the result and gives that text, or fails the task. */
    final String run(Action action, UnaryOperator<BuildModule> onSelected) throws IOException {
        List<BuildModule> modules = getModules().get().stream()
                .map(module -> module.isSelected() ? onSelected.apply(module) : module)
                .collect(Collectors.toList());
        BuildJob job = new BuildJob(
                BuildJob.BuildTool.GRADLE,
                action,
                getRootFolder().get(),
                modules,
                inputsNow().stamp());
        JobResult result = getWorker().get().on(getJava().get()).run(job);
        if (!result.sawJava()) {
            result.say(JobResult.Tone.INFO, "No Java file to check.");
        }
        StringBuilder text = new StringBuilder();
        result.forEachMessage((tone, message) -> {
            getLogger().log(level(tone), message);
            text.append(message).append('\n');
        });
        if (result.failure().isPresent()) {
            throw new VerificationException(result.failure().get());
        }
        return text.toString();
    }

    private static LogLevel level(JobResult.Tone tone) {
        if (tone == JobResult.Tone.INFO) {
            return LogLevel.LIFECYCLE;
        }
        return tone == JobResult.Tone.WARNING ? LogLevel.WARN : LogLevel.ERROR;
    }
}
