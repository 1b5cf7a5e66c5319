package dev.cachelint.maven;

import dev.cachelint.worker.Action;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;

/**
 * Accepts today's findings in cache-lint.baseline, so that only new ones fail. Entries of modules that are not selected
 * stay.
 */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends JobMojo {
    /** Only drops the entries that match nothing, and accepts no new finding. */
    @Parameter(property = "cachelint.prune", defaultValue = "false")
    private boolean prune;

    @Inject
    BaselineMojo(MavenSession session, MavenProject current, MojoExecution execution, ToolchainManager toolchains) {
        super(session, current, execution, toolchains);
    }

    @Override
    Action action() {
        return new Action.UpdateBaseline(prune);
    }
}
