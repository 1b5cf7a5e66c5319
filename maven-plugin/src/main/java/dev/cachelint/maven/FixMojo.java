package dev.cachelint.maven;

import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildModule;
import java.io.File;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.ToolchainManager;

/** Applies the safe fixes to the sources. Findings that are left do not fail this goal. */
@Mojo(name = "fix", threadSafe = true)
public final class FixMojo extends JobMojo {
    private final ProjectDependenciesResolver resolver;

    /** Changes no source, and writes a patch for git apply to cache-lint.patch in the build directory. */
    @Parameter(property = "cachelint.dryRun", defaultValue = "false")
    private boolean dryRun;

    /** Includes the fixes that a person must review. */
    @Parameter(property = "cachelint.review", defaultValue = "false")
    private boolean review;

    /** Includes the findings that are in the baseline. */
    @Parameter(property = "cachelint.baselined", defaultValue = "false")
    private boolean baselined;

    /** Adds the runtime library to the POMs that need it, and uses it in the fixes. */
    @Parameter(property = "cachelint.addDependency", defaultValue = "false")
    private boolean addDependency;

    @Inject
    FixMojo(
            MavenSession session,
            MavenProject current,
            MojoExecution execution,
            ToolchainManager toolchains,
            ProjectDependenciesResolver resolver) {
        super(session, current, execution, toolchains);
        this.resolver = resolver;
    }

    @Override
    Action action() {
        return new Action.ApplyFixes(
                review, baselined, addDependency, dryRun ? new File(outputFolder(), "cache-lint.patch") : null);
    }

    /** Under -pl, collection misses what comes through a sibling, which the build's own POMs still tell. */
    @Override
    BuildModule select(MavenProject module, BuildModule described) {
        BuildModule selected = described.selected(null);
        try {
            return new ModuleFolders(module).hasSources()
                    ? selected.having(Libraries.collectedFor(module, resolver, session))
                    : selected;
        } catch (DependencyResolutionException e) {
            getLog().warn("Fixes that need a library may be left for review in " + module.getArtifactId() + ": "
                    + e.getMessage());
            return selected;
        }
    }
}
