package dev.cachelint.worker;

/** Does the jobs of one build, one at a time. It keeps the analysis between them. */
public interface BuildWorker {
    JobResult run(BuildJob job);
}
