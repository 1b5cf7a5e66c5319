package dev.cachelint.maven;

import dev.cachelint.engine.finding.Level;
import dev.cachelint.engine.policy.settings.FailOn;
import dev.cachelint.scanner.Diagnostic;
import dev.cachelint.scanner.Report;
import dev.cachelint.scanner.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.project.MavenProject;
import org.jspecify.annotations.Nullable;

/** Reports findings, and fails the build on errors. It compiles nothing and resolves no dependency. */
@Mojo(name = "check", defaultPhase = LifecyclePhase.PROCESS_SOURCES, threadSafe = true)
public final class CheckMojo extends Goal {
    /**
     * The least level that fails the build: error, warning or never. The default is the fail-on setting of
     * cache-lint.properties, else error.
     */
    @Parameter(property = "cachelint.failOn")
    private @Nullable String failOn;

    @Inject
    CheckMojo(MavenSession session, MavenProject current, MojoExecution execution) {
        super(session, current, execution);
    }

    @Override
    void run(List<MavenProject> modules, Index index) throws MojoFailureException {
        List<Report> parts = new ArrayList<>();
        for (Map.Entry<Optional<FailOn>, List<MavenProject>> group :
                byFailingLevel(modules).entrySet()) {
            for (Target target : index.targets(group.getValue())) {
                Report part = target.check();
                parts.add(group.getKey().map(part::failingOn).orElse(part));
            }
        }
        Report report = parts.stream().reduce(Report.EMPTY, Report::plus);
        report.diagnostics().forEach(this::log);
        report.notices().stream().filter(index::isNews).forEach(this::log);
        String summary =
                text().summary(report, "-Dcachelint.failOn=warning", "mvn cache-lint:baseline -Dcachelint.prune");
        if (!report.isComplete() || parts.stream().anyMatch(Report::fails)) {
            throw new MojoFailureException(summary);
        } else if (!report.diagnostics().isEmpty() || !report.notices().isEmpty()) {
            getLog().warn(summary);
        } else if (report.sawJava()) {
            getLog().info(summary);
        } else {
            sayNoJava();
        }
    }

    private Map<Optional<FailOn>, List<MavenProject>> byFailingLevel(List<MavenProject> modules)
            throws MojoFailureException {
        Map<Optional<FailOn>, List<MavenProject>> groups = new LinkedHashMap<>();
        for (MavenProject module : modules) {
            try {
                groups.computeIfAbsent(option(module, "failOn", failOn).map(FailOn::named), level -> new ArrayList<>())
                        .add(module);
            } catch (IllegalArgumentException e) {
                throw new MojoFailureException("cachelint.failOn: " + e.getMessage());
            }
        }
        return groups;
    }

    /** One message for each finding, so that a parallel build cannot tear it apart. */
    private void log(Diagnostic diagnostic) {
        String message = text().describe(diagnostic) + "\n";
        if (diagnostic.level() == Level.ERROR) {
            getLog().error(message);
        } else {
            getLog().warn(message);
        }
    }
}
