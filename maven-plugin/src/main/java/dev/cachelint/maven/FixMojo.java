package dev.cachelint.maven;

import dev.cachelint.engine.source.Dependencies;
import dev.cachelint.scanner.fix.FixOutcome;
import dev.cachelint.scanner.fix.FixSummary;
import dev.cachelint.scanner.fix.Fixer;
import dev.cachelint.scanner.fix.UnifiedDiff;
import dev.cachelint.scanner.report.Wording;
import java.nio.file.Path;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;

/** Applies the safe fixes to the sources. Findings that are left do not fail this goal. */
@Mojo(name = "fix", threadSafe = true)
public final class FixMojo extends Goal {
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

    @Inject
    FixMojo(MavenSession session, MavenProject current, MojoExecution execution, ProjectDependenciesResolver resolver) {
        super(session, current, execution);
        this.resolver = resolver;
    }

    @Override
    void run(List<MavenProject> modules, Index index) throws MojoExecutionException, MojoFailureException {
        Fixer fixer = new Fixer(review, baselined);
        FixOutcome outcome;
        synchronized (index) {
            outcome = index.freshTargets(modules, module -> dependencies(module, modules, index)).stream()
                    .map(dryRun ? fixer::dryRun : fixer::apply)
                    .reduce(FixOutcome.EMPTY, FixOutcome::plus);
            index.forget();
        }
        if (dryRun) {
            show(outcome.diff(currentFolder()));
        }
        outcome.report().notices().forEach(this::log);
        FixSummary summary =
                new FixSummary(outcome, currentFolder(), dryRun, "-Dcachelint.review", "-Dcachelint.baselined");
        summary.applied().forEach(getLog()::info);
        summary.skipped().forEach(getLog()::warn);
        if (!summary.dependency().isEmpty()) {
            getLog().warn(String.join("\n", summary.dependency()));
        }
        summary.totals().forEach(getLog()::info);
        if (!outcome.isComplete()) {
            throw new MojoFailureException("Some files could not be read or fixed; the reasons are above.");
        } else if (!outcome.report().sawJava()) {
            sayNoJava();
        }
    }

    /** Under -pl, collection misses what comes through a sibling, which the build's own POMs still tell. */
    private Dependencies dependencies(MavenProject module, List<MavenProject> selected, Index index) {
        Libraries libraries = index.declaredBy(module);
        if (selected.contains(module)) {
            try {
                libraries = libraries.overriddenBy(Libraries.collectedFor(module, resolver, session));
            } catch (DependencyResolutionException e) {
                getLog().warn("Fixes that need a library may be left for review in " + module.getArtifactId() + ": "
                        + e.getMessage());
            }
        }
        return libraries.features();
    }

    /** The log has Maven's own lines and encoding, so git gets a file. */
    private void show(UnifiedDiff patch) throws MojoExecutionException {
        Path file = outputFolder().resolve("cache-lint.patch");
        byte[] bytes = patch.bytes();
        write(file, bytes);
        if (bytes.length > 0) {
            getLog().info("The fixes as a patch:\n" + patch.text());
            String where = patch.folder().equals(currentFolder()) ? "" : " in " + patch.folder();
            getLog().info("To apply it" + where + ": git apply " + Wording.path(patch.folder(), file));
        }
    }
}
