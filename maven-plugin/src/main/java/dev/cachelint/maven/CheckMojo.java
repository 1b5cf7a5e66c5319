package dev.cachelint.maven;

import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildModule;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.jspecify.annotations.Nullable;

/** Reports findings, and fails the build on errors. It compiles nothing and resolves no dependency. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.PROCESS_SOURCES, threadSafe = true)
public final class CheckMojo extends JobMojo {
    /**
     * The least level that fails the build: error, warning or never. The default is the fail-on setting of
     * cache-lint.properties, else error.
     */
    @Parameter(property = "cachelint.failOn")
    private @Nullable String failOn;

    @Inject
    CheckMojo(MavenSession session, MavenProject current, MojoExecution execution, ToolchainManager toolchains) {
        super(session, current, execution, toolchains);
    }

    @Override
    Action action() {
        return new Action.CheckSources();
    }

    @Override
    BuildModule select(MavenProject module, BuildModule described) {
        String level = option(module, "failOn", failOn).orElse(null);
        String asked = session.getUserProperties().getProperty("cachelint.failOn");
        if (asked != null && level != null && !asked.equalsIgnoreCase(level)) {
            getLog().warn("-Dcachelint.failOn has no effect in " + module.getArtifactId()
                    + ", whose <configuration> says " + level
                    + ". Make that the POM property cachelint.failOn instead.");
        }
        return described.selected(level);
    }
}
