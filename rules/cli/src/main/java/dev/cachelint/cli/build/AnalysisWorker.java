package dev.cachelint.cli.build;

import dev.cachelint.cli.CannotRun;
import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.worker.Job;
import dev.cachelint.worker.JobResult;
import dev.cachelint.worker.Worker;

/** Does jobs in this JVM. The Maven plugin loads it by name. */
public final class AnalysisWorker implements Worker {
    private final BuildIndex index = new BuildIndex();

    @Override
    public synchronized JobResult run(Job job) {
        JobResult result = new JobResult();
        try {
            new JobRun(job, index, result).run();
        } catch (CannotRun | SettingsException e) {
            result.fail(String.valueOf(e.getMessage()));
        }
        return result;
    }
}
