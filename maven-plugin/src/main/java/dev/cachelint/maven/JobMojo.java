package dev.cachelint.maven;

import dev.cachelint.worker.Action;
import dev.cachelint.worker.BuildJob;
import dev.cachelint.worker.BuildModule;
import dev.cachelint.worker.BuildWorker;
import dev.cachelint.worker.JobResult;
import java.io.File;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.apache.maven.toolchain.ToolchainManager;
import org.eclipse.aether.SessionData;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the modules that a goal works on. In the lifecycle that is the current one. From the command line the first
 * module does the work of all, so that Maven cannot stop before the last module's findings are out. An aggregator goal
 * would do that too, but bound to a phase it makes a parallel build serial.
 */
abstract class JobMojo extends AbstractMojo {
    final MavenSession session;
    final MavenProject current;
    private final MojoExecution execution;
    private final ToolchainManager toolchains;

    /** Leaves this module out. Its wrappers and constants still count for the others. */
    @Parameter(property = "cachelint.skip", defaultValue = "false")
    private boolean skip;

    /**
     * The folder of a JDK 17 or later to run the analysis on. The default is Maven's own JVM, or if that is older, a JDK
     * from toolchains.xml.
     */
    @Parameter(property = "cachelint.javaHome")
    private @Nullable String javaHome;

    JobMojo(MavenSession session, MavenProject current, MojoExecution execution, ToolchainManager toolchains) {
        this.session = session;
        this.current = current;
        this.execution = execution;
        this.toolchains = toolchains;
    }

    abstract Action action();

    /** A module as one that this goal works on. */
    BuildModule select(MavenProject module, BuildModule described) {
        return described.selected(null);
    }

    @Override
    public final void execute() throws MojoFailureException {
        Reactor reactor = Reactor.of(session);
        if (!isFromCommandLine()) {
            runUnlessSkipped(Collections.singletonList(current), reactor);
            return;
        }
        // In a parallel build, the other modules wait here rather than compile what is being fixed.
        synchronized (reactor) {
            if (isFirstModule()) {
                runUnlessSkipped(session.getProjects(), reactor);
            }
        }
    }

    private boolean isFirstModule() {
        // The key and value are no classes of ours, since modules may load the plugin separately.
        String key = JobMojo.class.getName();
        SessionData shared = session.getRepositorySession().getData();
        shared.set(key, null, current.getId());
        return current.getId().equals(shared.get(key));
    }

    private void runUnlessSkipped(List<MavenProject> selected, Reactor reactor) throws MojoFailureException {
        List<MavenProject> modules = selected.stream()
                .filter(module -> !option(module, "skip", String.valueOf(skip))
                        .map(Boolean::parseBoolean)
                        .orElse(false))
                .collect(Collectors.toList());
        if (modules.isEmpty()) {
            getLog().info("Skipped.");
        } else if (modules.stream().noneMatch(module -> new ModuleFolders(module).hasSources())) {
            sayNoJava();
        } else {
            BuildWorker worker = reactor.worker(new WorkerChoice(javaHome, session, execution, toolchains));
            List<BuildModule> described = reactor.describe(modules, this::select);
            // A Maven build is read once, whatever its other plugins do to the sources meanwhile.
            tell(worker.run(new BuildJob(tool(), action(), currentFolder().toFile(), described, "")));
        }
    }

    private BuildJob.BuildTool tool() {
        String key = execution.getGroupId() + ":" + execution.getArtifactId();
        boolean hasPrefix = new PluginConfiguration(current).plugin(key) != null
                || session.getSettings().getPluginGroups().contains(execution.getGroupId());
        return hasPrefix ? BuildJob.BuildTool.MAVEN : BuildJob.BuildTool.MAVEN_WITHOUT_PREFIX;
    }

    private void tell(JobResult result) throws MojoFailureException {
        result.forEachMessage((tone, message) -> {
            if (tone == JobResult.Tone.ERROR) {
                getLog().error(message);
            } else if (tone == JobResult.Tone.WARNING) {
                getLog().warn(message);
            } else {
                getLog().info(message);
            }
        });
        if (result.failure().isPresent()) {
            throw new MojoFailureException(result.failure().get());
        } else if (!result.sawJava()) {
            sayNoJava();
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
        return Paths.get(session.getSystemProperties().getProperty("user.dir", ""))
                .toAbsolutePath();
    }

    /** From the command line, that of the module that Maven was started in, which need not be built first. */
    final File outputFolder() {
        MavenProject owner = session.getAllProjects().stream()
                .filter(module -> isFromCommandLine() && module.isExecutionRoot())
                .findFirst()
                .orElse(current);
        return new File(owner.getBuild().getDirectory());
    }

    private void sayNoJava() {
        if (isFromCommandLine()) {
            getLog().warn("No Java file in the source folders of the selected modules, so nothing was checked.");
        } else {
            getLog().info("No Java file to check.");
        }
    }
}
