package dev.cachelint.maven;

import dev.cachelint.engine.policy.settings.SettingsException;
import dev.cachelint.scanner.Notice;
import dev.cachelint.scanner.report.TextReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the modules that a goal works on. In the lifecycle that is the current one. From the command line the first
 * module does the work of all, so that Maven cannot stop before the last module's findings are out. An aggregator goal
 * would do that too, but bound to a phase it makes a parallel build serial.
 */
abstract class Goal extends AbstractMojo {
    final MavenSession session;
    final MavenProject current;
    private final MojoExecution execution;

    /** Leaves this module out. Its wrappers and constants still count for the others. */
    @Parameter(property = "cachelint.skip", defaultValue = "false")
    private boolean skip;

    Goal(MavenSession session, MavenProject current, MojoExecution execution) {
        this.session = session;
        this.current = current;
        this.execution = execution;
    }

    /** Does the work on modules of which at least one has a source folder. */
    abstract void run(List<MavenProject> modules, Index index) throws MojoExecutionException, MojoFailureException;

    @Override
    public final void execute() throws MojoExecutionException, MojoFailureException {
        Index index = Index.of(session);
        if (!isFromCommandLine()) {
            runUnlessSkipped(List.of(current), index);
            return;
        }
        // In a parallel build, the other modules wait here rather than compile what is being fixed.
        synchronized (index) {
            if (isFirstModule()) {
                runUnlessSkipped(session.getProjects(), index);
            }
        }
    }

    private boolean isFirstModule() {
        // The key and value are no classes of ours, since modules may load the plugin separately.
        String key = Goal.class.getName();
        var shared = session.getRepositorySession().getData();
        shared.set(key, null, current.getId());
        return current.getId().equals(shared.get(key));
    }

    private void runUnlessSkipped(List<MavenProject> selected, Index index)
            throws MojoExecutionException, MojoFailureException {
        List<MavenProject> modules = selected.stream()
                .filter(module -> !option(module, "skip", String.valueOf(skip))
                        .map(Boolean::parseBoolean)
                        .orElse(false))
                .toList();
        if (modules.isEmpty()) {
            getLog().info("Skipped.");
        } else if (modules.stream()
                .allMatch(module -> new SourceFolders(module).existing().isEmpty())) {
            sayNoJava();
        } else {
            try {
                run(modules, index);
            } catch (SettingsException e) {
                throw new MojoFailureException(e.getMessage());
            }
        }
    }

    final boolean isFromCommandLine() {
        return execution.getSource() == MojoExecution.Source.CLI;
    }

    /** A parameter's value in any module, given the one that Maven injected for the current module. */
    final Optional<String> option(MavenProject module, String name, @Nullable String injected) {
        return module.equals(current)
                ? Optional.ofNullable(injected)
                : new PluginConfiguration(module).parameter(name, execution, session);
    }

    /** The folder that reported paths are relative to. */
    final Path currentFolder() {
        return Path.of(session.getSystemProperties().getProperty("user.dir", ""))
                .toAbsolutePath();
    }

    /** From the command line, that of the module that Maven was started in, which need not be built first. */
    final Path outputFolder() {
        MavenProject owner = session.getAllProjects().stream()
                .filter(module -> isFromCommandLine() && module.isExecutionRoot())
                .findFirst()
                .orElse(current);
        return Path.of(owner.getBuild().getDirectory());
    }

    static void write(Path file, byte[] content) throws MojoExecutionException {
        try {
            Path folder = file.resolveSibling("");
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Files.write(file, content);
        } catch (IOException e) {
            throw new MojoExecutionException("Cannot write " + file + " (" + e + ")", e);
        }
    }

    final TextReport text() {
        return new TextReport(currentFolder(), false);
    }

    final void sayNoJava() {
        if (isFromCommandLine()) {
            getLog().warn("No Java file in the source folders of the selected modules, so nothing was checked.");
        } else {
            getLog().info("No Java file to check.");
        }
    }

    final void log(Notice notice) {
        if (notice.isError()) {
            getLog().error(text().describe(notice));
        } else {
            getLog().warn(text().describe(notice));
        }
    }
}
