package dev.cachelint.maven;

import dev.cachelint.scanner.BaselineChange;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.report.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;

/**
 * Accepts today's findings in cache-lint.baseline, so that only new ones fail. Entries of modules that are not selected
 * stay.
 */
@Mojo(name = "baseline", threadSafe = true)
public final class BaselineMojo extends Goal {
    /** Only drops the entries that match nothing, and accepts no new finding. */
    @Parameter(property = "cachelint.prune", defaultValue = "false")
    private boolean prune;

    @Inject
    BaselineMojo(MavenSession session, MavenProject current, MojoExecution execution) {
        super(session, current, execution);
    }

    @Override
    void run(List<MavenProject> modules, Index index) throws MojoExecutionException, MojoFailureException {
        // All modules share the file.
        synchronized (index) {
            List<BaselineChange> changes = index.targets(modules).stream()
                    .map(target -> prune
                            ? target.project().pruneBaseline(target.paths())
                            : target.project().acceptFindings(target.paths()))
                    .toList();
            List<Notice> gaps =
                    changes.stream().flatMap(change -> change.gaps().stream()).toList();
            if (!gaps.isEmpty()) {
                gaps.forEach(this::log);
                throw new MojoFailureException("The baseline is unchanged; mend or exclude the files above first.");
            }
            index.forget();
            for (BaselineChange change : changes) {
                save(change);
            }
        }
    }

    private void save(BaselineChange change) throws MojoExecutionException {
        String file = Wording.path(currentFolder(), change.file());
        try {
            change.save();
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot write " + file + " (" + e + ")", e);
        }
        if (Files.exists(change.file())) {
            getLog().info(file + " holds "
                    + Wording.count(change.after().entries().size(), "finding") + ": "
                    + change.added().size() + " added, " + change.removed().size() + " removed.");
        } else {
            getLog().info("Nothing to record, so " + file + " was not written.");
        }
    }
}
