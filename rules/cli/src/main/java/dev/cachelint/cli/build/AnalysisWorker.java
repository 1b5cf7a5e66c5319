package dev.cachelint.cli.build;

import dev.cachelint.cli.CannotRun;
import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildWorker;
import dev.cachelint.worker.JobResult;

/** Does jobs in this JVM. The Maven plugin loads it by name. */
public final class AnalysisWorker implements BuildWorker {
    private final BuildIndex index = new BuildIndex();

    @Override
    public synchronized JobResult run(BuildJob job) {
        JobResult result = new JobResult();
        try {
            new JobRun(job, index, result).run();
        } catch (CannotRun | SettingsException e) {
            result.fail(String.valueOf(e.getMessage()));
        }
        return result;
    }
}
