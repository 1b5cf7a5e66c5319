package dev.cachelint.gradle;

import dev.cachelint.worker.Action;
import java.io.IOException;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Internal;
import org.gradle.api.tasks.TaskAction;
import org.gradle.api.tasks.UntrackedTask;
import org.gradle.api.tasks.options.Option;

/** Accepts today's findings in {@code cache-lint.baseline}. */
@UntrackedTask(because = "It edits a file that people edit too")
public abstract class BaselineTask extends JobTask {
    @Internal
    @Option(option = "prune", description = "Only drop entries that match nothing; accept no new finding.")
    public abstract Property<Boolean> getPrune();

    @TaskAction
    public void update() throws IOException {
        run(new Action.UpdateBaseline(getPrune().getOrElse(false)), module -> module);
    }
}
